use super::Mappy;
use crate::contract::*;

impl AccountHandlers for Mappy<'_> {
    async fn account_get(&self, input: account_get::Input) -> Outcome<account_get::Output> {
        let (granted, today) = (self.caller.scopes, self.app.today());
        let names = |scopes: ScopeSet| scopes.names().into_iter().map(String::from).collect();
        let reply = self.get(&input).await?;
        let account = reply.parse()?.account;
        let (granted_scopes, missing_scopes) = (names(granted), names(ScopeSet::all().without(granted)));
        reply.with(&account_get::Output { account, granted_scopes, missing_scopes, today })
    }
}
