//! Bad input gets one line that names the cause, exit status 2, and no file.

use crate::folder::Folder;

#[test]
fn a_bad_question_is_refused_with_its_cause() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("--board 8x0 --piece knight", "axis 1 has length 0"),
        ("--board 8x8 --piece knight --from 8,0", "off the board"),
        ("--board 8x8 --piece knight --from -1,0", "whole numbers from 0"),
        ("--board 8x8 --piece knight --to i9", "off the board"),
        ("--board 8x8 --piece knigt", "did you mean `knight`"),
        ("--board 1000^9 --piece knight", "limit"),
        ("--board 2^16 --piece hyperking", "200,000"),
        ("--board 8x8 --piece knight --moves 10000001", "limit of 10000000"),
        ("--board 8x8 --piece knight --moves -1", "from 0"),
        ("--board 8x8 --piece knight --mode exat", "exact, within"),
        ("--board 8x8 --piece knight --wrap 2", "axis 2"),
        ("--board 8x8 --piece knight --threads 0", "1 to 1024"),
        ("--board 8x8 --piece knight --max-memory lots", "8GiB"),
        ("--board 8x8 --piece knight --blocked absent.npy", "absent.npy"),
        ("--board 8x8 --piece knight --mask m.npy", "cannot be used with"),
        ("--board 8x8 --piece knight --mask-origin 0,0", "needs --mask"),
        ("--board 8x8 --piece knight --imitate rook", "only --piece joker"),
        ("--board 8x8 --piece joker", "--imitate"),
        ("--board 8x8 --piece joker --imitate rook --moves 2", "2 moves"),
        ("--board 8x8", "--piece"),
        ("--piece knight", "--board"),
        ("--bord 8x8", "'--board'"),
        ("--fen 8/N7", "one --from"),
        ("--fen 8/N7 --from a1 --board 8x8", "a plain 8x2"),
        ("--fen 8/N7 --from a1 --color black", "is white"),
    ] {
        folder.run(&format!("reach {arguments} --save cells.npy")).refused(cause);
        assert_eq!(folder.names(), [""; 0], "{arguments}");
    }
}

#[test]
fn a_board_larger_than_memory_is_told_what_it_needs_and_what_there_is() {
    for backend in ["auto", "cpu", "reference"] {
        let reach =
            |rest| Folder::new().run(&format!("reach --piece knight --backend {backend} {rest}"));
        reach("--board 256^6").refused("TiB of memory, and ");
        reach("--board 32^6 --max-memory 100MiB").refused("and 100.0 MiB is available");
    }
}

#[test]
fn a_truncated_or_lying_array_is_refused_by_name() {
    let folder = Folder::new();
    folder.write_array("short.npy", "3, 3", &[1; 8]);
    folder.write_array("lying.npy", "65535, 65535", &[1; 9]);
    folder.write("headless.npy", &folder.read("short.npy")[..40]);
    for name in ["short.npy", "lying.npy", "headless.npy"] {
        for option in ["--mask", "--piece rook --from-file", "--piece rook --enemies"] {
            folder.run(&format!("reach --board 3x3 {option} {name}")).refused(name);
        }
    }
}
