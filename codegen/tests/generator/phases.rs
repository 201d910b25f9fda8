//! What a later phase adds to a tool leaves its earlier phases as they were.

use mappy_mcp_codegen::describe;
use mappy_mcp_codegen::model::{Form, Language};

use crate::*;

#[test]
fn an_earlier_phase_is_the_catalog_without_the_additions() {
    let shelf = "    shelf: {type: integer, phase: 3, description: {ja: 棚, en: A whole shelf}}\n    delivery:";
    let rules =
        "rules:\n  - exactly_one: [shelf, loans]\n  - forbids_when: {when: {field: user_id}, fields: [shelf]}\n";
    let later = with_placeholder(", placeholders: [reader]").edit(
        LOAN,
        CONFIRM,
        "  confirm: {counter: loans, from: 5, targets: preview}\n",
    );
    let before = later.clone().edit(LOAN, ", placeholders: [reader]", "").catalog();
    let later = later
        .edit(LOAN, "  required: [loans]\n", "")
        .edit(LOAN, "    delivery:", shelf)
        .edit(LOAN, "rules:\n", rules)
        .edit(LOAN, "maxItems: 10", "maxItems: 50\n      before: {phase: 3, maxItems: 10}")
        .catalog();
    let seen = |catalog: &Catalog, phase| {
        let tool = catalog.tool("loan.create").unwrap().at_phase(phase);
        (tool.arguments.closed(Form::Enforced), describe::listing(&catalog.preview, &tool, Language::Both))
    };
    assert_eq!(seen(&later, 2), seen(&before, 2));
    let (arguments, listing) = seen(&later, 3);
    assert_eq!((&arguments["properties"]["loans"]["maxItems"], arguments.get("required")), (&50.into(), None));
    assert!(listing["description"].as_str().unwrap().contains("{{reader.name}}"));
}
