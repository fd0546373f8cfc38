//! Jobs that store far less than their board.

use serde_json::json;

use crate::folder::{Folder, counts};

#[test]
fn a_rook_on_8_to_the_12_follows_its_closed_form_and_has_a_route() {
    let question = "reach --board 8^12 --piece rook --mode within --to 0,1,2,3,3,3,3,3,3,3,3,7";
    let found = Folder::new().json(&format!("{question} --verify --backend cpu"));
    // The sum of C(12, j) 7^j.
    assert_eq!(counts(&found), [1, 85, 3319, 78779, 1267274]);
    assert_eq!(
        (&found["distance"], &found["verification"]["sampled_moves"]),
        (&json!(4), &json!(4))
    );
    let route = found["route"].as_array().unwrap();
    let changed =
        |pair: &[serde_json::Value]| (0..12).filter(|&axis| pair[0][axis] != pair[1][axis]).count();
    assert!(route.windows(2).all(|pair| changed(pair) == 1) && route[0] == json!([3; 12].to_vec()));
}

#[test]
fn one_knight_move_on_16_axes_takes_little_memory() {
    assert_eq!(
        Folder::new().counts("--board 8^16 --piece knight --moves 1 --max-memory 64MiB"),
        [1, 960]
    );
}

#[test]
fn the_output_says_which_symmetry_was_used_and_the_answer_is_the_same_without() {
    let (folder, question) = (Folder::new(), "reach --board 11^6 --piece knight --backend cpu");
    let with = folder.json(&format!("{question} --save-distance with.npy"));
    let without = folder.json(&format!("{question} --save-distance without.npy --symmetry off"));
    assert_eq!(with["symmetry"], json!({"swaps": [[3, 4, 5]], "reflections": [3, 4, 5]}));
    assert!(without["symmetry"].is_null() && with["steps"] == without["steps"]);
    assert!(folder.read("with.npy") == folder.read("without.npy"));
    let table = folder.run(question).succeeded().out;
    assert!(
        table.contains("using symmetry: swaps of axes 3 to 5; reflections of axes 3 to 5"),
        "{table}"
    );
}

#[test]
fn a_start_off_the_diagonal_keeps_the_symmetry_that_is_left() {
    let found =
        Folder::new().json("reach --board 10^7 --piece wazir --from 4,4,4,4,4,4,1 --backend cpu");
    let swapped = found["symmetry"]["swaps"][0].as_array().unwrap();
    assert!(swapped.len() > 1 && !swapped.contains(&json!(6)), "{found}");
    assert_eq!(found["farthest_distance"], 6 * 5 + 8);
}

#[test]
fn two_moves_on_a_board_of_10_to_the_18_cells_pay_for_what_they_reach() {
    let (folder, board) = (Folder::new(), "--board 1000^6 --piece knight --max-memory 64MiB");
    assert_eq!(
        folder.counts(&format!("{board} --moves 2 --from 7,800,31,4,500,995")),
        [1, 120, 3965]
    );
    assert_eq!(folder.counts(&format!("{board} --moves 1 --from corner --from center")), [2, 150]);
    assert_eq!(
        folder.counts(&format!("{board} --moves 1 --from corner --wrap 0,1,2,3,4,5")),
        [1, 120]
    );
    assert_eq!(folder.counts(&format!("{board} --moves 1 --symmetry off")), [1, 120]);
    // Of the 120 leaps, 20 go down axis 0.
    let half = "0-498,*,*,*,*,*";
    let found = folder.json(&format!("reach {board} --moves 1 --blocked {half}"));
    assert_eq!((counts(&found), &found["cells"]), (vec![1, 100], &json!(501 * 1000u64.pow(5))));
}

#[test]
fn a_table_ends_with_the_farthest_and_the_mean_distance() {
    // A wazir's distances from the corner of 3x3 add up to 18.
    let (folder, question) = (Folder::new(), "reach --board 3x3 --piece wazir --from corner");
    let table = folder.run(question).succeeded().out;
    assert_eq!(table.lines().last(), Some("farthest distance: 4; mean distance: 2.0000"));
    for (more, farthest, mean) in
        [("--mode within", 4, 2.0), ("--moves 9", 4, 2.0), ("--moves 1", 1, 2.0 / 3.0)]
    {
        let found = folder.json(&format!("{question} {more}"));
        assert_eq!(
            (&found["farthest_distance"], &found["mean_distance"]),
            (&json!(farthest), &json!(mean))
        );
    }
}
