//! Typed text, when the bits change under it.

use crate::store::*;

fn opened(link: &str) -> Store {
    let mut store = Store::new(Workspace::new(0));
    store.apply(Action::Open(link.to_owned()));
    store
}

fn editing(store: &Store) -> &Editing {
    store.workspace.editing().unwrap()
}

fn text(store: &Store, form: Form) -> &str {
    &editing(store).draft(form).unwrap().typed.text
}

const IEEE_MODE: Edit = Edit::ToggleBit { word: 0, bit: 23 };

#[test]
fn a_click_changes_one_line_of_the_chosen_kernel() {
    let block = |name: &str, more: &str| {
        format!(
            ".amdhsa_kernel {name}\n\t.amdhsa_next_free_vgpr 4*2 ; mine\n\
             \t.amdhsa_next_free_sgpr 8\n{more}.end_amdhsa_kernel\n"
        )
    };
    let mut store = opened("#v=1&gpu=gfx900");
    store.apply(
        DocumentAction::Type(Form::Amdhsa, (block("a", "") + &block("b", "")).into()).into(),
    );
    store.apply(DocumentAction::ChooseKernel(1).into());
    store.apply(IEEE_MODE.into());
    assert_eq!(text(&store, Form::Amdhsa), block("a", "") + &block("b", "\t.amdhsa_ieee_mode 0\n"));
}

#[test]
fn text_that_cannot_follow_is_kept_and_marked() {
    let source = ".macro k name\n.amdhsa_kernel \\name\n.amdhsa_next_free_vgpr 8\n\
        .amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n.endm\nk a\n\
        .amdhsa_kernel b\n.amdhsa_next_free_vgpr 8\n.amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel";
    let mut store = opened("#v=1&gpu=gfx900");
    store.apply(DocumentAction::Type(Form::Amdhsa, source.into()).into());
    store.apply(IEEE_MODE.into());
    assert_eq!(text(&store, Form::Amdhsa), source);
    assert_eq!(editing(&store).text_warnings().len(), 1);
    assert!(editing(&store).draft(Form::Amdhsa).unwrap().is_behind(&editing(&store).document));
}

#[test]
fn pairs_keep_their_comments() {
    let mut store = opened("#v=1&gpu=gfx900&cfg=b848:0");
    store.apply(DocumentAction::Type(Form::Pairs, "; mine\nb848 1 ; one\nb84c 2".into()).into());
    store.apply(IEEE_MODE.into());
    assert_eq!(text(&store, Form::Pairs), "; mine\n0000b848 00800001 ; one\nb84c 2");
}

#[test]
fn comments_outlive_statements_that_come_and_go() {
    let old = "; top\nA 1 ; a\n\n; about b\nB 2 ; b\nC 3 ; c\n; end\n";
    let carried = |new| crate::store::work::comments::carried_over(old, new);
    assert_eq!(carried("A 9\nB 2\nC 3\n"), old.replace("A 1", "A 9"));
    assert_eq!(carried("A 1\nC 3\n"), "; top\nA 1 ; a\n\n; about b\n ; b\nC 3 ; c\n; end\n");
    assert_eq!(carried("A 1\nX\nB 2\nC 3\n"), old.replace("; a\n", "; a\nX\n"));
}

#[test]
fn a_comment_does_not_stop_a_move_to_another_gpu() {
    let mut store = opened("#v=1&gpu=gfx90a");
    let printed = Form::Amdhsa.print(&editing(&store).document);
    let typed = printed.replace("ieee_mode 1", "ieee_mode 1 ; mine");
    store.apply(DocumentAction::Type(Form::Amdhsa, typed.into()).into());
    store.apply(Change::Retarget("gfx1201".parse().unwrap()).into());
    assert!(!editing(&store).is_stale());
    assert!(text(&store, Form::Amdhsa).contains("; mine"));
    assert!(!editing(&store).draft(Form::Amdhsa).unwrap().is_behind(&editing(&store).document));
}
