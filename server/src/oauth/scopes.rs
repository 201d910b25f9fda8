//! Which scopes there are to grant, and which a client means.

use super::{Code, Error, Parameters};
use crate::contract::{Scope, ScopeSet, TOOLS};
use crate::settings::Settings;

/// Those that some tool needs, of the tools that `PHASE` and `READ_ONLY` leave in.
pub fn served(settings: &Settings) -> ScopeSet {
    TOOLS.iter().filter(|tool| settings.serves(tool)).flat_map(|tool| tool.scopes).copied().collect()
}

pub fn reads(scopes: ScopeSet) -> ScopeSet {
    scopes.iter().filter(|scope| !scope.is_write()).collect()
}

pub fn writes(scopes: ScopeSet) -> ScopeSet {
    scopes.without(reads(scopes))
}

/// Unknown names such as `offline_access` are ignored. A misspelling of one of our scopes is an error.
pub(super) fn asked(parameters: &Parameters) -> Result<ScopeSet, Error> {
    let names = parameters.optional("scope")?.unwrap_or_default();
    let is_in_our_family = |name| Scope::ALL.iter().any(|scope| family(scope.name()) == family(name));
    if names.split_whitespace().any(|name| is_in_our_family(name) && Scope::from_name(name).is_none()) {
        return Err(Code::InvalidScope.because("scope names one that does not exist. See scopes_supported."));
    }
    Ok(ScopeSet::from_names(names))
}

fn family(name: &str) -> Option<&str> {
    name.split_once(':').map(|(family, _)| family)
}
