//! The catalog's prompts: routine jobs that a person can pick from a menu.

use serde_json::{Map, Value, json};

use super::discovery::may_call;
use super::rpc::{Error, INVALID_PARAMS, Params};
use crate::app::App;
use crate::contract::{Language, PROMPTS, Prompt, PromptArgument, Text};
use crate::identity::Caller;

fn offered(app: &App, caller: &Caller) -> impl Iterator<Item = &'static Prompt> {
    PROMPTS.iter().filter(|prompt| prompt.tools.iter().all(|tool| may_call(app, caller, tool.tool())))
}

pub fn list(app: &App, caller: &Caller) -> Value {
    let say = |text| app.settings.language.say(text);
    let argument = |argument: &PromptArgument| json!({"name": argument.name, "description": say(argument.description), "required": argument.default.is_none()});
    let prompt = |prompt: &Prompt| {
        let arguments: Vec<Value> = prompt.arguments.iter().map(argument).collect();
        json!({"name": prompt.name, "title": say(prompt.title), "description": say(prompt.description), "arguments": arguments})
    };
    json!({"prompts": offered(app, caller).map(prompt).collect::<Vec<_>>()})
}

pub fn get(app: &App, caller: &Caller, params: &Params<'_>) -> Result<Value, Error> {
    let invalid = |why| Error::new(INVALID_PARAMS, why);
    let name = params.name.as_deref().unwrap_or_default();
    let prompt = offered(app, caller)
        .find(|prompt| prompt.name == name)
        .ok_or_else(|| invalid(format!("Unknown prompt: {name}")))?;
    let given: Map<String, Value> = serde_json::from_str(params.arguments.map_or("{}", |arguments| arguments.get()))
        .map_err(|_| invalid("arguments must be an object".into()))?;
    if let Some(unknown) = given.keys().find(|name| prompt.arguments.iter().all(|argument| argument.name != *name)) {
        return Err(invalid(format!("Unknown argument: {unknown}")));
    }
    let languages: &[fn(Text) -> &'static str] = match app.settings.language {
        Language::Ja => &[|text| text.ja],
        Language::En => &[|text| text.en],
        Language::Both => &[|text| text.ja, |text| text.en],
    };
    let template = prompt.text.at(app.settings.phase);
    let texts = languages
        .iter()
        .map(|pick| filled(prompt, template, &given, *pick))
        .collect::<Result<Vec<_>, _>>()
        .map_err(invalid)?;
    Ok(json!({
        "description": app.settings.language.say(prompt.description),
        "messages": [{"role": "user", "content": {"type": "text", "text": texts.join("\n\n")}}],
    }))
}

/// One pass over the template, so that braces in a value stay text.
fn filled(
    prompt: &Prompt,
    template: Text,
    given: &Map<String, Value>,
    pick: fn(Text) -> &'static str,
) -> Result<String, String> {
    let mut pieces = pick(template).split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let slot = piece
            .split_once('}')
            .and_then(|(name, rest)| Some((prompt.arguments.iter().find(|argument| argument.name == name)?, rest)));
        let Some((argument, rest)) = slot else {
            text.extend(["{", piece]);
            continue;
        };
        let value = match given.get(argument.name) {
            Some(Value::String(value)) if !value.trim().is_empty() => value.clone(),
            Some(Value::String(_) | Value::Null) | None => {
                argument.default.map(pick).ok_or(format!("Missing argument: {}", argument.name))?.to_owned()
            }
            Some(other) => other.to_string(),
        };
        text.extend([&value, rest]);
    }
    Ok(text)
}
