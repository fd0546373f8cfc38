//! `.npy` arrays. The samples were saved by NumPy 2.4.

use hyperreach::formats::npy;
use hyperreach::{Cell, CellSet, Reach, Result, Shape};
use itertools::{Itertools, iproduct};
use tempfile::NamedTempFile;

use crate::{assert_refused, board, cells, piece};

const SAMPLE_CELLS: &str = "2,0,1 0,3,0 1,1,1";

fn saved(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

fn with_header(dictionary: &str, data: &[u8]) -> Vec<u8> {
    let length = (dictionary.len() as u16).to_le_bytes();
    [b"\x93NUMPY\x01\x00", &length[..], dictionary.as_bytes(), data].concat()
}

fn array(descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    with_header(
        &format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n"),
        data,
    )
}

fn read(bytes: &[u8]) -> Result<CellSet> {
    npy::read_mask(saved(bytes))
}

/// The first coordinates of the set's cells.
fn places(set: &CellSet) -> Vec<u64> {
    set.iter().map(|cell| cell.coords()[0]).collect()
}

#[test]
fn numpys_own_files_are_read_in_both_orders() {
    let board = board("3x4x2");
    for sample in [
        &include_bytes!("samples/numpy-c-order.npy")[..],
        include_bytes!("samples/numpy-fortran-order-v3.npy"),
        include_bytes!("samples/numpy-bool.npy"),
    ] {
        let set = npy::read_cells(saved(sample), board.shape()).unwrap();
        assert_eq!(cells(&board, SAMPLE_CELLS), set.iter().collect());
    }
}

#[test]
fn a_set_is_written_byte_for_byte_as_numpy_writes_it() {
    let board = board("3x4x2");
    let mut set = CellSet::empty(board.shape()).unwrap();
    cells(&board, SAMPLE_CELLS).iter().for_each(|cell| set.insert(cell).unwrap());
    let mut written = Vec::new();
    npy::write_cells(&set, &mut written).unwrap();
    assert_eq!(written, include_bytes!("samples/numpy-bool.npy"));
}

#[test]
fn any_bit_but_a_floats_sign_makes_an_entry_set() {
    for (kind, size, order) in iproduct!(["i", "u", "f"], [1, 2, 4, 8], ["<", ">"]) {
        if (kind, size) == ("f", 1) {
            continue;
        }
        // Entry i has only bit i set, and the last entry none.
        let entry = |bit: usize| {
            let mut bytes = (1u128 << bit).to_le_bytes()[..size].to_vec();
            if order == ">" {
                bytes.reverse();
            }
            bytes
        };
        let (bits, descr) = (8 * size, format!("{order}{kind}{size}"));
        let data = (0..=bits).flat_map(entry).collect_vec();
        let set = read(&array(&descr, "False", &format!("{},", bits + 1), &data)).unwrap();
        assert_eq!(
            places(&set),
            (0..bits as u64 - u64::from(kind == "f")).collect_vec(),
            "{descr}"
        );
    }
}

#[test]
fn awkward_shapes_are_read_in_both_orders_and_written_back() {
    let mut random = fastrand::Rng::with_seed(5);
    for shape in [
        "1",
        "65537",
        "1x9x1",
        "64x64",
        "65x63",
        "2x40000",
        "40000x2",
        "3x1x130x5",
        "2^16",
        "7x33x2x31x5",
        "300x257",
    ] {
        let shape: Shape = shape.parse().unwrap();
        let tuple = shape.sides().iter().map(|side| format!("{side},")).join(" ");
        let in_c_order = shape.sides().iter().map(|&side| 0..side).multi_cartesian_product();
        let (mut expected, mut data) = (CellSet::empty(&shape).unwrap(), Vec::new());
        for coords in in_c_order {
            data.push(u8::from(random.u8(..3) == 0));
            if data.ends_with(&[1]) {
                expected.insert(&Cell::new(coords)).unwrap();
            }
        }
        assert_eq!(read(&array("|b1", "False", &tuple, &data)).unwrap(), expected);
        let mut written = Vec::new();
        npy::write_cells(&expected, &mut written).unwrap();
        assert_eq!(read(&written).unwrap(), expected);
    }
}

#[test]
fn headers_are_read_as_other_programs_write_them() {
    for dictionary in [
        "{'shape':(3,),'fortran_order':False,'descr':'u1'}",
        "{\"descr\": \"|b1\", \"fortran_order\": True, \"shape\": (3L,)}   \n",
        "{ 'descr' : '=i1' , 'fortran_order' : False , 'shape' : ( 3 , ) , }",
    ] {
        assert_eq!(
            places(&read(&with_header(dictionary, &[0, 0, 1])).unwrap()),
            [2],
            "{dictionary}"
        );
    }
}

#[test]
fn a_mismatch_names_both_shapes_before_any_data_is_read() {
    let file = saved(&array("|b1", "False", "8, 9", &[]));
    assert_refused(
        npy::read_cells(&file, board("64^10").shape()),
        "is 8x9, and the board's is 64^10",
    );
    assert_refused(npy::read_cells(&file, board("9x8").shape()), "save a.T");
}

#[cfg(all(unix, feature = "cli"))]
#[test]
fn an_array_in_a_pipe_is_read_and_checked_like_a_file() {
    let piped = |shape: &str, bytes: Vec<u8>| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hyperreach"));
        command
            .args(["reach", "--piece", "W", "--moves", "0", "--format", "csv", "--board", shape]);
        let output =
            command.args(["--from-file", "/dev/stdin"]).write_stdin(bytes).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    for (shape, tuple, data, expected) in [
        ("4", "4,", &[1, 0, 1, 1][..], "\n0,3,75"),
        ("4", "4,", &[1, 0, 1], "truncated"),
        ("4", "4,", &[1, 0, 1, 1, 1], "more than the 4 bytes"),
        ("1073741824^2", "1073741824, 1073741824", &[], "needs 256.0 PiB of memory"),
    ] {
        let printed = piped(shape, array("|b1", "False", tuple, data));
        assert!(printed.contains(expected), "{printed}");
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let whole = include_bytes!("samples/numpy-fortran-order-v3.npy");
    for length in 0..whole.len() {
        let cause = match length {
            0 => "is empty",
            1..6 => "not an .npy file",
            _ => "truncated",
        };
        assert_refused(read(&whole[..length]), cause);
    }
}

#[test]
fn a_lying_or_foreign_file_is_refused_with_its_cause() {
    let nested = format!("{{'descr': {}", "[(".repeat(20_000));
    for (bytes, cause) in [
        (
            array("<f8", "True", "65536, 65536", &[0; 8]),
            "needs 34,359,738,368 bytes of data, and it has 8",
        ),
        (array("|b1", "True", "2,", &[0; 3]), "more than the 2 bytes"),
        (array("|b1", "True", "65536, 65537", &[]), "the limit is 4,294,967,296"),
        (array("|b1", "True", "4294967296, 4294967296", &[]), "2^62 cells"),
        (array("|b1", "True", "3, 0", &[]), "axis 1 has length 0"),
        (array("|b1", "True", "", &[1]), "at least one axis"),
        (array("|b1", "True", "-3,", &[]), "header is damaged"),
        (array("|b1", "1", "1,", &[1]), "header is damaged"),
        (with_header("{'descr': '|b1', 'shape': (1,)}", &[1]), "header is damaged"),
        (array("<f16", "True", "1,", &[0; 16]), "long double"),
        (array("<c8", "True", "1,", &[0; 8]), "complex"),
        (array("|O", "True", "1,", &[]), "Python objects"),
        (array("<U1", "True", "1,", &[0; 4]), "text"),
        (with_header(&nested, &[]), "record"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".into(), "claims 4,294,967,295 bytes"),
        (b"\x93NUMPY\x04\x00".into(), "version 4.0"),
        (b"PK\x03\x04".into(), ".npz"),
        (b"0,1\n1,0\n".into(), "not an .npy file"),
    ] {
        assert_refused(read(&bytes), cause);
    }
}

#[test]
fn distances_take_the_smallest_signed_dtype_that_holds_them() {
    for (moves, descr, size) in
        [(127, "|i1", 1), (128, "<i2", 2), (32_767, "<i2", 2), (32_768, "<i4", 4)]
    {
        let side = i64::from(moves) + 3;
        let reach = Reach::new(board(&side.to_string()), piece("wazir")).from(Cell::new([0]));
        let reach = reach.moves(moves).keep_distances().engine(crate::ENGINES[1].clone());
        let mut run = reach.start().unwrap();
        run.by_ref().try_for_each(|row| row.map(drop)).unwrap();
        let mut written = Vec::new();
        npy::write_distances(&run.distances().unwrap(), &mut written).unwrap();

        let (header, data) = written.split_at(128);
        assert!(String::from_utf8_lossy(header).contains(&format!("'descr': '{descr}'")));
        let expected = (0..=i64::from(moves)).chain([-1, -1]);
        assert!(
            data.iter().copied().eq(expected.flat_map(|d| d.to_le_bytes().into_iter().take(size))),
            "{moves}"
        );
    }
}
