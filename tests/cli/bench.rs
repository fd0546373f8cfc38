//! `bench` gives its rows and fields. No test here judges a time.

use serde_json::{Value, json};

use crate::folder::Folder;

const QUICK: &str = "bench --board 6^4 --piece knight --warm-up 0 --repeat-for 0";

fn column(report: &Value, field: &str) -> Value {
    report["rows"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn the_cpu_and_the_gpu_get_a_row_each_with_the_promised_fields() {
    let report = Folder::new().json(&format!("{QUICK} --threads 1"));
    let software = &report["machine"]["adapter"]["software"];
    assert_eq!(column(&report, "backend"), json!(["cpu", "gpu"]));
    assert_eq!(column(&report, "software"), json!([false, software]));
    assert_eq!(report["machine"]["threads"], 1);
    let gpu = &report["rows"][1];
    assert_eq!((&gpu["board"], &gpu["piece"]), (&json!([6, 6, 6, 6]), &json!("knight")));
    for field in ["step_seconds", "copy_seconds", "job_seconds"] {
        assert!(gpu[field].as_f64().unwrap() > 0.0, "{field}");
    }
    assert_eq!(gpu["step_speedup"].is_null(), *software);
    assert_eq!(report["crossovers"] == json!([]), *software);

    let rows = Folder::new().counts("--board 6^4 --piece knight --mode within").len();
    assert_eq!(column(&report, "job_moves"), json!([rows - 1, rows - 1]));
}

#[test]
fn each_kernel_gets_a_row_open_and_blocked() {
    let report =
        Folder::new().json(&format!("{QUICK} --backend gpu --kernel table,generated --blocked"));
    assert_eq!(column(&report, "kernel"), json!(["table", "generated", "table", "generated"]));
    assert_eq!(column(&report, "blocked"), json!([false, false, true, true]));
    let [open, blocked] = [0, 2].map(|row| &report["rows"][row]);
    assert!(blocked["step_reached"].as_u64() < open["step_reached"].as_u64());
    assert!(open["blocked_cost"].is_null() && blocked["blocked_cost"].is_number());
}

#[test]
fn csv_has_a_header_and_a_line_for_each_row() {
    let quick = format!("{QUICK} --piece '(2,1,1)' --backend cpu --format csv");
    let csv = Folder::new().run(&quick).succeeded().out;
    let [header, knight, atom] = csv.lines().collect::<Vec<_>>()[..] else { panic!("{csv}") };
    assert!(header.starts_with("shape,piece,blocked,backend,"), "{header}");
    assert!(knight.starts_with("6^4,knight,false,cpu,") && atom.starts_with("6^4,\"(2,1,1)\","));
}

#[test]
fn the_folder_holds_the_figures_that_were_printed_and_their_charts() {
    let folder = Folder::new();
    let printed = folder.json(&format!("{QUICK} --board 8^4 --backend cpu --out figures"));
    assert_eq!(
        serde_json::from_slice::<Value>(&folder.read("figures/bench.json")).unwrap(),
        printed
    );
    assert!(folder.read("figures/step.png").starts_with(b"\x89PNG"));
    assert!(String::from_utf8(folder.read("figures/job.svg")).unwrap().contains("knight, cpu"));
}

#[test]
fn a_bad_benchmark_is_refused_with_its_cause() {
    for (arguments, cause) in [
        ("--piece knigt", "did you mean"),
        ("--board 8x8 --board 2^16 --piece hyperking", "200,000"),
        ("--board 32^6 --backend cpu --max-memory 1MiB", "1.0 MiB is available"),
        ("--warm-up soon", "seconds"),
    ] {
        Folder::new().run(&format!("bench {arguments}")).refused(cause);
    }
}
