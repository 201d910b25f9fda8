//! The traits that handlers implement, and the dispatch that calls them.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{handler_trait, ident, variant};
use crate::model::{Catalog, Tool};

pub fn emit(catalog: &Catalog) -> TokenStream {
    let domains = catalog.routed_domains();
    let traits = domains.iter().map(|(domain, tools)| domain_trait(domain, tools));
    let names: Vec<Ident> = domains.keys().map(|domain| handler_trait(domain)).collect();
    let arms = catalog.tools.iter().map(dispatch_arms);
    quote! {
        #(#traits)*

        /// A handler for every tool.
        pub trait Handlers: #(#names +)* Sync {}
        impl<T: #(#names +)* Sync> Handlers for T {}

        /// Calls a tool's handler with a request that has passed its schema. A read ignores `stage`.
        pub async fn dispatch(
            handlers: &impl Handlers,
            tool: ToolId,
            stage: Stage,
            request: &::serde_json::Value,
        ) -> Outcome<()> {
            Ok(match (tool, stage) { #(#arms)* })
        }
    }
}

fn domain_trait(domain: &str, tools: &[&Tool]) -> TokenStream {
    let name = handler_trait(domain);
    let needed: Vec<String> = tools.iter().flat_map(|tool| tool.handler_names()).collect();
    let message = format!("missing handlers for the `{domain}` tools: `{}`", needed.join("`, `"));
    let note = format!("implement `{name}` in handlers/{domain}.rs; `cargo xtask new` writes the handler for a tool");
    let methods = tools.iter().map(|tool| methods(tool));
    quote! {
        #[diagnostic::on_unimplemented(message = #message, note = #note)]
        pub trait #name { #(#methods)* }
    }
}

fn methods(tool: &Tool) -> TokenStream {
    let module = ident(&tool.wire_name());
    let method = |name: &Ident, result: TokenStream| {
        quote! { fn #name(&self, input: #module::Input) -> impl Future<Output = Outcome<#result>> + Send; }
    };
    let preview = tool.is_write().then(|| method(&format_ident!("{module}_preview"), quote!(Preview)));
    let run = method(&module, quote!(#module::Output));
    quote! { #preview #run }
}

fn dispatch_arms(tool: &Tool) -> TokenStream {
    let (id, run) = (variant(&tool.name), ident(&tool.wire_name()));
    let arm = |stage: TokenStream, method: &Ident| {
        quote! { (ToolId::#id, #stage) => handlers.#method(typed(request)?).await?.erase(), }
    };
    if tool.is_export {
        return quote! { (ToolId::#id, _) => unreachable!("an export has no handler"), };
    }
    if !tool.is_write() {
        return arm(quote!(_), &run);
    }
    [arm(quote!(Stage::Preview), &format_ident!("{run}_preview")), arm(quote!(Stage::Run), &run)].into_iter().collect()
}
