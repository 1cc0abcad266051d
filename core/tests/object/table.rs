//! The page's table, against a plain filter and sort.

use std::cmp::Reverse;

use wavebits::build::table::{Column, Query, Sort, Table};
use wavebits::build::{Row, RowMaker};
use wavebits::kernel::{Kernel, Metadata};
use wavebits::kinds::descriptor;

const TARGETS: [&str; 3] = ["gfx900", "gfx90a", "gfx1030"];

fn row(random: &mut fastrand::Rng) -> Row {
    let number = random.u8(..20);
    let mut bits = descriptor::document(TARGETS[random.usize(..3)].parse().unwrap(), [0; 64]);
    bits.name = format!("k{number}").into();
    bits.context.spilled_vgprs = random.u32(..4).checked_sub(1);
    Row::new(Kernel {
        demangled: Some(format!("Scan<{}>", 40 - number).into()),
        ..Kernel::new(bits)
    })
}

#[test]
fn a_row_is_the_same_after_kernels_like_it() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut maker = RowMaker::default();
    for _ in 0..4000 {
        let mut kernel = row(&mut random).kernel;
        let mut bytes = [0; 64];
        bytes[random.choice([1, 16, 20, 24, 48, 52]).unwrap()] = 1 << random.u8(..8);
        kernel.bits.set_bytes(&bytes).unwrap();
        let vgprs = random.choice([None, Some(4), Some(100)]).unwrap();
        let max_workgroup_size = random.choice([64, 1024]);
        Metadata { vgprs, max_workgroup_size, ..Metadata::default() }.apply(&mut kernel.bits);
        assert_eq!(format!("{:?}", maker.row(kernel.clone())), format!("{:?}", Row::new(kernel)));
    }
}

fn plainly(table: &Table, query: &Query) -> Vec<usize> {
    let rows = table.rows();
    let mut chosen: Vec<usize> = (0..rows.len()).collect();
    chosen.retain(|&index| {
        let Row { kernel, counts, .. } = &rows[index];
        let text = format!("{} {}", kernel.bits.name, kernel.readable_name()).to_lowercase();
        query.search.to_lowercase().split(' ').all(|word| text.contains(word))
            && query.target.is_none_or(|target| table.targets()[target].0 == kernel.target())
            && (query.having.is_none() || counts.vgpr_spills > Some(0))
    });
    if let Some(Sort { column, descending }) = query.sort {
        let key = |&index: &usize| match (column, &rows[index]) {
            (Column::Name, row) => Some(row.kernel.readable_name().to_owned()),
            (Column::Target, row) => TARGETS
                .iter()
                .position(|&name| name == row.kernel.target().gpu.name)
                .map(|at| at.to_string()),
            (_, row) => row.counts.vgpr_spills.map(|spills| spills.to_string()),
        };
        if descending {
            chosen.sort_by_key(|index| Reverse(key(index)));
        } else {
            chosen.sort_by_key(|index| (key(index).is_none(), key(index)));
        }
    }
    chosen
}

#[test]
fn queries_hold_while_rows_arrive() {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut table, mut query, mut selected) = (Table::default(), Query::default(), 0);
    table.push(row(&mut random));
    for _ in 0..400 {
        match random.u8(..6) {
            0 => query.search = ["", "k1", "SCAN<3 k", "absent"][random.usize(..4)].to_owned(),
            1 => query.target = random.bool().then(|| random.usize(..table.targets().len())),
            2 => query.having = random.bool().then_some(Column::Spills),
            3 => {
                let column = random.choice([
                    None,
                    Some(Column::Name),
                    Some(Column::Target),
                    Some(Column::Spills),
                ]);
                query.sort =
                    column.flatten().map(|column| Sort { column, descending: random.bool() });
            }
            _ => table.push(row(&mut random)),
        }
        let expected = plainly(&table, &query);
        assert_eq!(table.select(&query), expected, "{query:?}");
        selected += expected.len();
    }
    assert!(selected > 1000);
}
