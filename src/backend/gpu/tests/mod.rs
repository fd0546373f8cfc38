//! What only the GPU back end can get wrong. Its cells are checked in `backend/tests`.

pub mod faults;
mod shaders;
mod shortcuts;

use super::{Device, adapters};
use crate::error::Error;

#[test]
fn a_buffer_that_the_driver_refuses_is_an_error() {
    let mut found = adapters::choose(None).unwrap();
    found.about.max_binding_bytes = found.about.max_binding_bytes.min(1 << 27);
    let device = Device::open(found).unwrap();
    assert!(matches!(device.storage("a test", 1 << 28), Err(Error::Device(_))));
}
