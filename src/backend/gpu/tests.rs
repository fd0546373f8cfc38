//! The shaders on other APIs, and the device's failures.

use naga::back::{hlsl, msl, spv};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::{Device, adapters, generate::generate, shaders};
use crate::backend::{BackendKind, Engine};
use crate::board::Board;
use crate::error::Error;
use crate::plan::{self, Layout, Op, TerrainKinds};
use crate::reach::Reach;

/// Validates a shader with no optional capability, and translates it for Vulkan, Metal and DX12.
fn translate(source: &str) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    assert!(!spv::write_vec(&module, &info, &spv::Options::default(), None).unwrap().is_empty());
    let metal = msl::Options { lang_version: (2, 0), ..Default::default() };
    let (_, written) =
        msl::write_string(&module, &info, &metal, &msl::PipelineOptions::default()).unwrap();
    assert!(written.entry_point_names[0].is_ok());
    let (options, pipeline, mut text) =
        (hlsl::Options::default(), hlsl::PipelineOptions::default(), String::new());
    assert!(
        hlsl::Writer::new(&mut text, &options, &pipeline)
            .write(&module, &info, None)
            .unwrap()
            .entry_point_names[0]
            .is_ok()
    );

    let limits = wgpu::Limits::default();
    let shared = module
        .global_variables
        .iter()
        .filter(|(_, global)| global.space == naga::AddressSpace::WorkGroup);
    let bytes: u32 = shared
        .map(|(_, global)| module.types[global.ty].inner.size(module.to_ctx()).next_multiple_of(16))
        .sum();
    assert!(bytes <= limits.max_compute_workgroup_storage_size);
    assert!(
        module.entry_points[0].workgroup_size[0] <= limits.max_compute_invocations_per_workgroup
    );
}

#[test]
fn every_written_shader_translates_within_webgpus_limits() {
    use shaders::*;
    [COMBINE, COUNT, GATHER, LAP, PROJECT, SLIDE, STAMP, SWEEP].into_iter().for_each(translate);
}

#[test]
fn generated_shaders_translate_within_webgpus_limits() {
    let mut translated = [0, 0];
    for (board, piece) in itertools::iproduct!(
        ["8x8", "32^6", "8^10", "1024^3", "40000x40000"],
        ["knight", "king", "zebra"]
    ) {
        let board: Board = board.parse().unwrap();
        let layout = Layout::new(board.shape(), super::Tuning::default().sheet);
        let rule = board.rule(&piece.parse().unwrap()).unwrap();
        let program =
            plan::compile(&layout, &rule, TerrainKinds { blocked: false, enemies: false }, true, 0);
        let Op::Gather { taps, .. } = &program.ops[0] else {
            panic!("a leaper begins with a gather")
        };
        for generated in
            [false, true].into_iter().filter_map(|march| generate(&layout, taps, march, march))
        {
            translate(&generated.source);
            translated[usize::from(generated.reach.is_some())] += 1;
        }
    }
    assert!(translated.iter().all(|&count| count >= 5), "{translated:?}");
}

#[test]
fn a_lost_device_is_an_error_and_the_next_job_opens_another() {
    let engine = Engine::default().backend(BackendKind::Gpu);
    let job = Reach::new("20x20".parse::<Board>().unwrap(), "knight".parse().unwrap())
        .engine(engine.clone());
    let mut run = job.clone().start().unwrap();
    assert_eq!(run.nth(1).unwrap().unwrap().reached, 8);
    engine.device().unwrap().handle.destroy();
    assert!(matches!(run.next(), Some(Err(Error::Device(_)))));
    assert!(run.next().is_none() && run.cells().is_err());
    assert_eq!(job.moves(2).rows().unwrap()[2].reached, 33);
}

#[test]
fn a_buffer_that_the_driver_refuses_is_an_error() {
    let mut found = adapters::choose(None).unwrap();
    found.about.max_binding_bytes = found.about.max_binding_bytes.min(1 << 27);
    let device = Device::open(found).unwrap();
    assert!(matches!(device.storage(1 << 28), Err(Error::Device(_))));
}
