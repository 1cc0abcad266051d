//! A launch from end to end, HIP's logs, and PM4 streams that are long, cut or odd.

mod common;

use serde_json::json;
use wavebits::compare::compare;
use wavebits::document::Document;
use wavebits::kinds::pm4;
use wavebits::launch::{EXAMPLES, Launch, Part, Point, Request, Setup};
use wavebits::link::Link;
use wavebits::{Severity, export};

fn example(kernel: &str) -> (Document, Setup) {
    let example = EXAMPLES.iter().find(|example| example.kernel == kernel).unwrap();
    let mut kernel = example.preset().document();
    let setup = example.apply(&mut kernel).unwrap();
    (kernel, setup)
}

fn typed(kernel: &str, changes: &[(Part, &str)]) -> Launch {
    let (mut kernel, mut setup) = example(kernel);
    for &(part, text) in changes {
        (setup, kernel) = setup.with_text(&kernel, part, text).unwrap();
    }
    setup.launch(&kernel).unwrap()
}

fn codes(diagnostics: &[wavebits::Diagnostic], severity: Severity) -> Vec<&'static str> {
    diagnostics.iter().filter(|found| found.severity == severity).map(|found| found.code).collect()
}

#[test]
fn each_example_keeps_its_presets_bits_has_no_warning_and_fits_in_a_link() {
    for example in EXAMPLES {
        let (kernel, setup) = self::example(example.kernel);
        let mut presets = kernel.kind.presets.iter().map(|preset| preset.document());
        assert!(presets.any(|preset| preset.bytes() == kernel.bytes()), "{}", example.title);
        let launch = setup.launch(&kernel).unwrap();
        assert!(launch.diagnostics.iter().all(|found| found.severity == Severity::Note));

        let link = Link::parse(&Link::of(&kernel).with_launch(&setup).to_string()).unwrap();
        let mut problems = Vec::new();
        assert_eq!(
            (link.document(&mut problems), link.launch(&mut problems)),
            (Some(kernel), setup)
        );
        assert_eq!(problems, []);
    }
}

#[test]
fn preloaded_registers_hold_the_calls_values_and_say_whose() {
    let launch =
        typed("scale", &[(Part::Value(2), "2"), (Part::Value(3), "-1"), (Part::Value(4), "")]);
    let value = |register: &str| launch.wave.registers.get(register).copied();
    assert_eq!([value("s2"), value("s3")], [Some(0), Some(0x7f10)]);
    // `by` is a float, padding follows it, and `stride` was left open.
    assert_eq!(
        ["s6", "s7", "s8", "s9", "s10"].map(value),
        [Some(0x4000_0000), None, Some(u32::MAX), Some(u32::MAX), None]
    );
    assert_eq!(value("s16"), Some(5));
    let s6 = launch.wave.scalars.iter().position(|held| held.register == "s6").unwrap();
    assert!(launch.keys(Point::Scalar(s6)).split(' ').any(|key| key == Point::Argument(2).key()));
    let (_, story) = launch.story(&example("scale").0, &Point::Scalar(s6).key()).unwrap();
    assert_eq!(story, "Bytes 16 to 19 of the arguments: by.");
}

#[test]
fn billions_of_workgroups_fill_ttmp_registers_and_hidden_arguments() {
    let launch =
        typed("trace", &[(Part::Blocks, "500000000, 65536, 9"), (Part::Group, "499999999,65535")]);
    assert_eq!(launch.grid.total_groups(), 500_000_000 * 65536 * 9);
    assert_eq!(
        (launch.wave.registers["ttmp9"], launch.wave.registers["ttmp7"]),
        (499_999_999, 65535)
    );
    let wave_id =
        launch.wave.scalars.iter().find(|held| held.location() == "ttmp8[29:25]").unwrap();
    assert_eq!(wave_id.value, Some(1));
    let hidden =
        |kind: &str| launch.buffer.entries.iter().find(|entry| entry.label == kind).unwrap().value;
    assert_eq!(
        ["hidden_block_count_z", "hidden_group_size_x", "hidden_heap_v1"].map(hidden),
        [Some(9), Some(8), None]
    );
}

#[test]
fn it_says_where_the_sources_disagree_and_nowhere_else() {
    let disputed =
        |launch: &Launch| codes(&launch.diagnostics, Severity::Note).contains(&"sources-disagree");
    let cut = [(Part::Packet("grid_size"), "100, 35"), (Part::Group, "6,0")];
    assert!(disputed(&typed("stencil", &cut)));
    assert!(!disputed(&typed("stencil", &[cut[0], (Part::Group, "0,3")])));
    let deep = typed("trace", &[(Part::Blocks, "4,4,4"), (Part::Group, "1,1,1")]);
    assert!(disputed(&deep) && !deep.wave.registers.contains_key("ttmp7"));
}

#[test]
fn a_packet_is_checked_by_itself_and_against_its_kernel() {
    for (code, kernel, part, text) in [
        ("packet-below-kernel", "stencil", Part::Packet("group_segment_size"), "4095"),
        ("packet-below-kernel", "trace", Part::Packet("private_segment_size"), "0"),
        ("packet-too-much-lds", "stencil", Part::DynamicLds, "61441"),
        ("packet-dimensions", "stencil", Part::Packet("dimensions"), "1"),
        ("kernarg-null", "stencil", Part::Packet("kernarg_address"), "0"),
        ("kernarg-misaligned", "stencil", Part::Packet("kernarg_address"), "0x1008"),
        ("grid-too-large", "trace", Part::Blocks, "1,65537"),
    ] {
        assert_eq!(codes(&typed(kernel, &[(part, text)]).diagnostics, Severity::Warning), [code]);
    }
    assert_eq!(
        codes(&typed("stencil", &[(Part::DynamicLds, "60k")]).diagnostics, Severity::Warning),
        [""; 0]
    );
    let (mut kernel, setup) = example("stencil");
    kernel.context.workgroup_size = Some(128);
    assert_eq!(
        codes(&setup.launch(&kernel).unwrap().diagnostics, Severity::Warning),
        ["workgroup-above-kernel"]
    );
}

#[test]
fn text_that_leaves_no_wave_is_refused() {
    let (kernel, setup) = example("stencil");
    for (part, text) in [
        (Part::Threads, "0"),
        (Part::Threads, "64,32"),
        (Part::Threads, "1,024"),
        (Part::Blocks, "4000000000"),
        (Part::Blocks, "1,2,3,4"),
        (Part::Group, "8,0"),
        (Part::Value(2), "5000000000"),
        (Part::Value(2), "1.5"),
    ] {
        assert!(setup.with_text(&kernel, part, text).is_err(), "{part:?} {text}");
    }
    let (smaller, _) = setup.with_text(&kernel, Part::Threads, "dim3(4, 4)").unwrap();
    assert_eq!((smaller.group, smaller.wave), ([2, 1, 0], 0));
}

#[test]
fn hips_log_lines_and_its_error_dump_give_their_packets() {
    let log = ":4:rocvirtual.cpp :965 : 05 us: [pid:1 tid: 0x7f] SWq=0x1000, HWq=0x2000, id=1, Dispatch Header = 0xb02 (type=2, barrier=1, acquire=1, release=1), setup=3, grid=[1024, 1, 1], workgroup=[256, 1, 1], private_seg_size=0, group_seg_size=512, kernel_obj=0x4a40, kernarg_address=0x7e00, completion_signal=0x0, correlation_id=0, rptr=7, wptr=7\r
:4:rocvirtual.cpp :1010: 06 us: HWq=0x2000, BarrierAND Header = 0x1503 (type=3, barrier=1, acquire=2, release=2), dep_signal=[0x80, 0x0, 0x0, 0x0, 0x0], completion_signal=0x100\r
Kernel Name: scale\r
\tDispatch Header =0xb02 (type=2, barrier=1, acquire=1, release=1), setup=0\r
\tgrid=[64, 2, 1], workgroup=[64, 1, 1]\r
\tprivate_seg_size=8, group_seg_size=70000\r
\tkernel_obj=0x4a40, kernarg_address=0x0x7e10\r
\tcompletion_signal=0x0, correlation_id=0\r
";
    let (_, report) = common::wavebits_json(&["explain", "-t", "gfx942"], log);
    let values: Vec<_> =
        report["programs"].as_array().unwrap().iter().map(|it| &it["values"]).collect();
    assert_eq!(values.len(), 3, "{report}");
    assert_eq!(
        [&values[0]["grid_size"], &values[0]["kernarg_address"]],
        [&json!([1024, 1, 1]), &json!("0x7e00")]
    );
    assert_eq!([&values[1]["dep_signals"][0], &values[1]["completion_signal"]], ["0x80", "0x100"]);
    assert_eq!(
        [&values[2]["dimensions"], &values[2]["kernarg_address"]],
        [&json!(3), &json!("0x7e10")]
    );
    let warnings: Vec<_> = report["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["severity"] == "warning")
        .collect();
    assert_eq!(
        (warnings.len(), &warnings[0]["code"], &warnings[0]["program"]),
        (1, &json!("packet-too-much-lds"), &json!(2))
    );
}

fn stream(gpu: &str, words: &[u32]) -> Document {
    Document::from_dwords(&pm4::KIND, gpu.parse().unwrap(), words).unwrap()
}

#[test]
fn a_dispatch_opens_with_its_user_data_and_its_wave_size() {
    let example = export::hex(&pm4::KIND.presets[0].document());
    let (status, report) = common::wavebits_json(
        &["launch", "-t", "gfx1100", "--group", "3,2", "--wave", "1"],
        &example,
    );
    let wave = &report["programs"][0]["wave"];
    assert_eq!(
        (status, &wave["exec"], &wave["groups"]),
        (0, &json!("0xffffffff"), &json!([4, 4, 1])),
        "{report}"
    );
    assert_eq!(
        wave["registers"],
        json!({"s0": 0x10_0000, "s1": 0x7f00, "s2": 0x1000, "s3": 0x3001_6fac, "s4": 3, "s5": 2})
    );
    assert_eq!(wave["lanes"]["v0"][9], 5 << 10 | 1);
    let (_, again) = common::wavebits_json(&["launch", report["link"].as_str().unwrap()], "");
    assert_eq!(&again["programs"][0]["wave"], wave);
    let (_, past) =
        common::wavebits_json(&["launch", "-t", "gfx1100", "--dispatch", "2"], &example);
    assert!(past["diagnostics"].to_string().contains("no dispatch 2: the stream has 1"), "{past}");
}

#[test]
fn starts_partial_groups_and_sizes_in_work_items_shape_the_grid() {
    let launch = |initiator: u32, x: u32| {
        let words = [
            0xc001_7600,
            0x213,
            0x80,
            0xc006_7600,
            0x204,
            2,
            0,
            0,
            5 << 16 | 64,
            1,
            1,
            0xc003_1502,
            x,
            1,
            1,
            initiator,
        ];
        let stream = stream("gfx900", &words);
        let state = pm4::dispatches(&stream)[0].state(stream.target);
        let wave = Setup { group: [u32::MAX; 3], ..Setup::default() }
            .fitted(&state)
            .launch(&state)
            .unwrap()
            .wave;
        (wave.groups[0], wave.registers["s0"], wave.group_size[0])
    };
    assert_eq!(launch(0b101, 6), (6, 5, 64));
    assert_eq!(launch(0b001, 6), (4, 5, 64));
    assert_eq!(launch(0b111, 6), (6, 5, 5));
    assert_eq!(launch(0b10_0101, 130), (3, 2, 2));
}

#[test]
fn a_cut_or_unknown_packet_is_named_and_the_rest_is_kept() {
    let write = [0xc001_7600, 0x212, 0x00af_0000];
    for (code, gpu, odd) in [
        ("packet-cut", "gfx900", &[0xc003_1502, 1][..]),
        ("packet-unknown", "gfx900", &[0xc000_f300, 7]),
        ("not-a-packet", "gfx900", &[0x0000_1234]),
        ("packet-unsupported", "gfx900", &[0xc001_ba00, 0x213, 0]),
        ("packet-malformed", "gfx1100", &[0xc003_bb00, 3, 0x0213_0214, 0, 0]),
        ("dispatch-cannot-run", "gfx900", &[0xc003_1502, 1, 1, 1, 0]),
        ("state-elsewhere", "gfx900", &[0xc002_3f00, 0, 0, 8]),
    ] {
        let words = [&write[..], &[0xffff_1000, 0x8000_0000], odd].concat();
        let report = wavebits::explain(Some(gpu), &export::hex(&stream(gpu, &words)));
        let program = &report.programs[0];
        assert_eq!(
            (program.words.as_ref(), program.packets.as_ref().unwrap().len()),
            (Some(&words), 4)
        );
        assert_eq!(program.pairs.as_ref().unwrap()[0], (0xb848, 0x00af_0000));
        let found = report.diagnostics.iter().find(|found| found.code == code);
        assert!(
            found.is_some_and(|found| found.message.contains("byte 0x14")),
            "{code}: {:?}",
            report.diagnostics
        );
    }
}

#[test]
fn mesas_annotations_are_commentary() {
    let dump = "------------------ Main IB begin - COMPUTE ------------------
c0017600 SET_SH_REG:
00000212 
002c0040         COMPUTE_PGM_RSRC1 <- 0x002c0040
                                      VGPRS = 0
                 deadbeef
c0031502 DISPATCH_DIRECT(shader_type=compute):
00000002         DIM_X <- 2
00000001         DIM_Y <- 1
00000001         DIM_Z <- 1
00000045         COMPUTE_DISPATCH_INITIATOR <- 69
------------------- Main IB end - COMPUTE -------------------
";
    let program = &wavebits::explain(Some("gfx900"), dump).programs[0];
    assert_eq!(program.pairs, Some(vec![(0xb848, 0x002c_0040)]));
    let dispatch = &program.dispatches.as_ref().unwrap()[0];
    assert_eq!((dispatch.groups, dispatch.workgroup_size), (Some([2, 1, 1]), None));
}

#[test]
fn thousands_of_dispatches_each_keep_their_own_state() {
    let one = |number: u32| [0xc001_7600, 0x240, number, 0xc003_1502, 1, 1, 1, 5];
    let bytes: Vec<u8> = (0..3000).flat_map(one).flat_map(u32::to_le_bytes).collect();
    let (status, report) = common::wavebits_json(&["explain", "-t", "gfx900"], bytes);
    let dispatches = report["programs"][0]["dispatches"].as_array().unwrap();
    assert_eq!(
        (status, dispatches.len(), &dispatches[2999]["pairs"][0]),
        (0, 3000, &json!([0xb900, 2999]))
    );
}

#[test]
fn launch_takes_sizes_or_a_packet_and_names_what_it_lacks() {
    let (kernel, setup) = example("vector_add");
    let source = export::assembly(&kernel);
    let Request::Packet(packet) = setup.request else { panic!("this example has a packet") };
    let packet = hex::encode(packet);
    let wave = ["--group", "3", "--wave", "3"];
    for size in [&["--grid", "1000", "--workgroup", "256"][..], &["--packet", &packet]] {
        let (_, report) = common::wavebits_json(&[&["launch"], size, &wave].concat(), &source);
        assert_eq!(report["programs"][0]["wave"]["exec"], "0xffffffffff", "{report}");
    }
    for (args, said) in [
        (&["launch"][..], "--grid"),
        (&["launch", "--packet", "0b02"], "one AQL packet"),
        (&["launch", "--packet", &packet, "--wave", "4"], "4 waves"),
        (&["launch", "--packet", &packet, "--group", "4"], "no workgroup"),
    ] {
        let (status, report) = common::wavebits_json(args, &source);
        assert!(status == 1 && report.to_string().contains(said), "{report}");
    }
}

#[test]
fn a_lesson_can_ask_for_what_a_launch_shows() {
    use wavebits::lesson::{Scene, goal::Goal};
    let (kernel, setup) = example("vector_add");
    let scene = Scene::of(&Link::of(&kernel).with_launch(&setup));
    let is_met = |goal: &str| Goal::parse(goal, scene.as_ref()).unwrap().is_met(scene.as_ref());
    assert!(is_met(
        "workgroups = 4 and work_items = 1000 and workgroup_size = 256 and group_x = 3"
    ));
    assert!(is_met("wave = 3 and waves_in_group = 4 and active_lanes = 40 and s8 = 3"));
    assert!(is_met("arguments = 4 and padding_bytes = 0 and warnings = 0"));
    assert!(!is_met("s4 >= 0") && !is_met("active_lanes = 64"));
}

#[test]
fn streams_compare_by_what_they_leave_and_where_they_part() {
    let write = |threads| [0xc001_7600, 0x207, threads];
    let changes = |old: [u32; 2], new: [u32; 2]| {
        let [old, new] = [old, new].map(|sizes| stream("gfx900", &sizes.map(write).concat()));
        compare(&old, &new).iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(changes([8, 16], [8, 16]), [""; 0]);
    assert_eq!(
        changes([8, 16], [4, 16]),
        ["stream.first_difference: 0x00000008 at byte 0x8 -> 0x00000004 at byte 0x8"]
    );
    let found = changes([8, 16], [8, 32]);
    assert!(found[0].starts_with("COMPUTE_NUM_THREAD_X.NUM_THREAD_FULL: 16"), "{found:?}");
}
