//! The outline of a document.

use drr_frontend::Analysis;
use drr_tablegen::{Declaration, DeclarationKind};
use lsp_types::{DocumentSymbol, SymbolKind};
use serde_json::{Value, json};

use crate::client::Client;
use crate::places;
use crate::workspace::View;

pub fn outline(view: &View, uri: &str, client: Client) -> Vec<Value> {
    let declarations = view.analysis.loaded.index.declarations.iter();
    let symbols = declarations
        .filter(|it| it.span.file == view.file)
        .map(|it| symbol(&view.analysis, it));
    let in_clients_form = |symbol: DocumentSymbol| match client.nests_symbols {
        true => json!(symbol),
        false => {
            json!({ "name": symbol.name, "kind": symbol.kind, "location": { "uri": uri, "range": symbol.range } })
        }
    };
    symbols.map(in_clients_form).collect()
}

fn symbol(analysis: &Analysis, declaration: &Declaration) -> DocumentSymbol {
    let sources = &analysis.loaded.sources;
    let name = declaration.name.map(|name| sources.slice(name));
    let parent = declaration.parent.map(|parent| sources.slice(parent));
    let records = &analysis.loaded.records;
    let derives_from = |base: &str| {
        parent
            .is_some_and(|it| it == base || records.class(it).is_some_and(|class| class.is_a(base)))
    };
    let kind = match declaration.kind {
        DeclarationKind::Class | DeclarationKind::Multiclass => SymbolKind::CLASS,
        DeclarationKind::Def if derives_from("Op") => SymbolKind::OPERATOR,
        DeclarationKind::Def if derives_from("Pattern") => SymbolKind::FUNCTION,
        DeclarationKind::Def => SymbolKind::CONSTANT,
        DeclarationKind::Variable => SymbolKind::VARIABLE,
        DeclarationKind::Type => SymbolKind::TYPE_PARAMETER,
    };
    let selection = declaration
        .name
        .or(declaration.parent)
        .filter(|it| it.file == declaration.span.file);
    let selection = selection.unwrap_or(declaration.span);
    #[expect(deprecated, reason = "the struct cannot be built without the field")]
    DocumentSymbol {
        name: name.map_or_else(
            || format!("anonymous {}", parent.unwrap_or("def")),
            str::to_owned,
        ),
        detail: parent.map(str::to_owned),
        kind,
        tags: None,
        deprecated: None,
        range: places::range(sources, declaration.span.to(selection)),
        selection_range: places::range(sources, selection),
        children: None,
    }
}
