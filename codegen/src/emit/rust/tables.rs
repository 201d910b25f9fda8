//! The catalog as constants: scopes, error codes, tools and prompts.

use indexmap::IndexMap;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

use super::{ident, variant};
use crate::describe;
use crate::model::{
    Catalog, Compare, Confirm, Form, Language, Period, Prompt, Rate, Rule, Targets, Text, Tool, scope_variants,
    spelling,
};

pub fn emit(catalog: &Catalog) -> TokenStream {
    let (title, instructions, prefix) = (text(&catalog.title), text(&catalog.instructions), &catalog.backend_prefix);
    let preview_schema = catalog.preview_answer.open(Form::Enforced).to_string();
    let (words, labels) = (catalog.labels.keys(), catalog.labels.values().map(text));
    let scope_names = scope_variants(&catalog.scopes);
    let (scopes, errors, tool_ids) = (scopes(catalog, &scope_names), errors(catalog), tool_ids(catalog));
    let tools = catalog.tools.iter().map(|each| tool(catalog, each, &scope_names));
    let prompts = catalog.prompts.iter().map(prompt);
    quote! {
        pub const TITLE: Text = #title;
        pub const INSTRUCTIONS: Text = #instructions;
        pub const BACKEND_PREFIX: &str = #prefix;
        /// The schema of a preview's `data` as the backend sends it.
        pub const PREVIEW_ANSWER_SCHEMA: &str = #preview_schema;
        /// Sorted by word.
        pub static LABELS: &[(&str, Text)] = &[#((#words, #labels)),*];
        #scopes
        #errors
        #tool_ids
        /// Indexed by `ToolId`.
        pub static TOOLS: &[Tool] = &[#(#tools),*];
        pub static PROMPTS: &[Prompt] = &[#(#prompts),*];
    }
}

fn fieldless_enum(name: TokenStream, variants: &[Ident]) -> TokenStream {
    quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #name { #(#variants),* }
    }
}

fn scopes(catalog: &Catalog, scope_names: &IndexMap<&str, String>) -> TokenStream {
    let variants: Vec<Ident> = scope_names.values().map(|name| ident(name)).collect();
    let declaration = fieldless_enum(quote!(Scope), &variants);
    let names = catalog.scopes.keys();
    let texts = catalog.scopes.values().map(|scope| text(&scope.text));
    let writes = catalog.scopes.values().map(|scope| scope.write);
    quote! {
        #declaration
        impl Scope {
            pub const ALL: &[Scope] = &[#(Scope::#variants),*];
            pub const fn name(self) -> &'static str { match self { #(Scope::#variants => #names),* } }
            pub const fn text(self) -> Text { match self { #(Scope::#variants => #texts),* } }
            pub const fn is_write(self) -> bool { match self { #(Scope::#variants => #writes),* } }
        }
    }
}

fn errors(catalog: &Catalog) -> TokenStream {
    let variants: Vec<Ident> = catalog.errors.keys().map(|name| variant(name)).collect();
    let declaration = fieldless_enum(quote!(ErrorCode), &variants);
    let names = catalog.errors.keys();
    let messages = catalog.errors.values().map(|error| text(&error.message));
    let retryable = catalog.errors.values().map(|error| error.retryable);
    let statuses = catalog.errors.values().map(|error| option(error.status.map(Literal::u16_unsuffixed)));
    quote! {
        #declaration
        impl ErrorCode {
            pub const ALL: &[ErrorCode] = &[#(ErrorCode::#variants),*];
            pub const fn name(self) -> &'static str { match self { #(ErrorCode::#variants => #names),* } }
            pub const fn message(self) -> Text { match self { #(ErrorCode::#variants => #messages),* } }
            pub const fn retryable(self) -> bool { match self { #(ErrorCode::#variants => #retryable),* } }
            /// The HTTP status with which the backend sends it, if the backend ever does.
            pub const fn status(self) -> Option<u16> { match self { #(ErrorCode::#variants => #statuses),* } }
        }
    }
}

fn tool_ids(catalog: &Catalog) -> TokenStream {
    let variants: Vec<Ident> = catalog.tools.iter().map(|tool| variant(&tool.name)).collect();
    let declaration = fieldless_enum(quote!(ToolId), &variants);
    let names = catalog.tools.iter().map(|tool| &tool.name);
    let wire_names = catalog.tools.iter().map(Tool::wire_name);
    quote! {
        #declaration
        impl ToolId {
            /// Takes the name with dots or with underscores.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    #(#names | #wire_names => Some(ToolId::#variants),)*
                    _ => None,
                }
            }
        }
    }
}

fn tool(catalog: &Catalog, tool: &Tool, scope_names: &IndexMap<&str, String>) -> TokenStream {
    let Tool { name, phase, about_principal, paged, path, .. } = tool;
    let (id, wire_name, title) = (variant(name), tool.wire_name(), text(&tool.title));
    let effect = variant(&spelling(tool.effect));
    let scopes = tool.scopes.iter().map(|scope| ident(&scope_names[scope.as_str()]));
    let arguments_schema = tool.arguments.closed(Form::Enforced).to_string();
    let mut request = tool.request.clone();
    request.rules.extend(tool.limits.period.iter().map(|ends| Rule::Ordered([ends.since.clone(), ends.until.clone()])));
    let request_schema = request.closed(Form::Enforced).to_string();
    let [answer_schema, output_schema] = [&tool.answer, &tool.output].map(|data| data.open(Form::Enforced).to_string());
    let [ja, en, both] = Language::ALL.map(|language| describe::listing(catalog, tool, language).to_string());
    let limits = limits(tool);
    let write = option(tool.write.as_ref().map(|write| {
        let (creates, destructive, confirm) = (write.creates, write.destructive, option(tool.confirm().map(confirm)));
        quote! { WriteTerms { creates: #creates, destructive: #destructive, confirm: #confirm } }
    }));
    let inputs = tool.examples.iter().map(|example| example.input.to_string());
    let outputs = tool.examples.iter().map(|example| example.output.to_string());
    quote! {
        Tool {
            id: ToolId::#id,
            name: #name,
            wire_name: #wire_name,
            title: #title,
            phase: #phase,
            effect: Effect::#effect,
            scopes: &[#(Scope::#scopes),*],
            about_principal: #about_principal,
            paged: #paged,
            path: #path,
            arguments_schema: #arguments_schema,
            request_schema: #request_schema,
            answer_schema: #answer_schema,
            output_schema: #output_schema,
            listing: Listing { ja: #ja, en: #en, both: #both },
            limits: #limits,
            write: #write,
            examples: &[#(Example { input: #inputs, output: #outputs }),*],
        }
    }
}

fn limits(tool: &Tool) -> TokenStream {
    let limits = &tool.limits;
    let period = option(limits.period.as_ref().map(period));
    let rate = option(limits.rate.as_ref().map(|Rate { calls, seconds, per, alone }| {
        let per = variant(&spelling(per));
        quote! { Rate { calls: #calls, seconds: #seconds, per: RatePer::#per, alone: #alone } }
    }));
    let series = option(limits.series.as_ref().map(|field| {
        let steps = &tool.input.properties[field].choices;
        quote! { Series { field: #field, steps: &[#(#steps),*] } }
    }));
    let large_with = option(limits.large_with.as_ref());
    quote! { Limits { period: #period, rate: #rate, series: #series, large_with: #large_with } }
}

fn period(period: &Period) -> TokenStream {
    let Period { since, until, .. } = period;
    let (default_days, max_days) = (option(period.default_days), option(period.max_days));
    let lifted_by = option(period.lifted_by.as_ref());
    let compare = option(period.compare.as_ref().map(|compare| match compare {
        Compare::PreviousPeriod => quote!(Compare::PreviousPeriod),
        Compare::By(field) => quote!(Compare::By(#field)),
    }));
    quote! {
        Period {
            since: #since,
            until: #until,
            default_days: #default_days,
            max_days: #max_days,
            lifted_by: #lifted_by,
            compare: #compare,
        }
    }
}

fn confirm(Confirm { counter, from, from_locations, targets, always_when }: &Confirm) -> TokenStream {
    let targets = match targets {
        Targets::Preview => quote!(Targets::Preview),
        Targets::Arguments(ids) => {
            let (kind, at) = (&ids.kind, &ids.at);
            quote!(Targets::Arguments { kind: #kind, at: #at })
        }
    };
    let triggers = always_when.iter().map(|when| {
        let (field, among) = (&when.field, &when.among);
        quote! { Trigger { field: #field, among: &[#(#among),*] } }
    });
    let from_locations = option(*from_locations);
    quote! {
        Confirm {
            counter: #counter,
            from: #from,
            from_locations: #from_locations,
            targets: #targets,
            always_when: &[#(#triggers),*],
        }
    }
}

fn prompt(prompt: &Prompt) -> TokenStream {
    let name = &prompt.name;
    let [title, description, body] = [&prompt.title, &prompt.description, &prompt.text].map(text);
    let arguments = prompt.arguments.iter().map(|argument| {
        let (name, description) = (&argument.name, text(&argument.description));
        let default = option(argument.default.as_ref().map(text));
        quote! { PromptArgument { name: #name, description: #description, default: #default } }
    });
    let tools = prompt.tools.iter().map(|tool| variant(tool));
    quote! {
        Prompt {
            name: #name,
            title: #title,
            description: #description,
            arguments: &[#(#arguments),*],
            text: #body,
            tools: &[#(ToolId::#tools),*],
        }
    }
}

fn text(text: &Text) -> TokenStream {
    let (ja, en) = (text.ja.trim(), text.en.trim());
    quote! { Text { ja: #ja, en: #en } }
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}
