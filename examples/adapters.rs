//! Lists the GPU adapters, best first.

fn main() {
    for adapter in hyperreach::Engine::adapters() {
        println!("{} ({}, {})", adapter.name, adapter.kind, adapter.api);
    }
}
