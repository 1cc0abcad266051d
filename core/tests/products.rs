//! GPUs are found by the names that people and tools give them.

use wavebits::target::{GPUS, Gpu, Target};

#[test]
fn short_forms_and_code_names_find_their_gpu() {
    let names = [
        ("Radeon AI PRO R9700", "gfx1201"),
        ("r9700", "gfx1201"),
        ("Strix Halo", "gfx1151"),
        ("strix-point", "gfx1150"),
        ("AMD Ryzen AI Max+ 395", "gfx1151"),
        ("AMD Radeon 890M Graphics", "gfx1150"),
        ("W7900", "gfx1100"),
        ("MI355", "gfx950"),
        ("RX 6950 XT", "gfx1030"),
        ("6950xt", "gfx1030"),
        ("Radeon RX 5600M", "gfx1010"),
        ("Radeon Pro 5600M", "gfx1011"),
    ];
    for (name, gpu) in names {
        assert_eq!(name.parse::<Target>().unwrap().gpu.name, gpu, "{name}");
    }
    assert_eq!(Gpu::find("5600M"), None);
}

#[test]
fn no_name_is_shadowed_by_another_gpus() {
    for gpu in GPUS {
        for name in gpu.names() {
            assert_eq!(name.parse::<Target>().unwrap().gpu.name, gpu.name, "{name}");
        }
    }
}

#[test]
fn the_smallest_r600_parts_have_16_lanes() {
    let lanes = |name| Gpu::find(name).unwrap().default_wave_size();
    assert_eq!([lanes("rs880"), lanes("cedar"), lanes("cypress")], [16, 32, 64]);
}
