//! Grants: what a person has allowed a client.

use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::audit::{Kind, OK};
use crate::backend::Account;
use crate::contract::ScopeSet;
use crate::identity::{Caller, GrantId};
use crate::store::{self, Store, Transaction};

const LIFETIME: Duration = Duration::from_secs(30 * 24 * 3_600);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grant {
    pub id: GrantId,
    pub account: Account,
    pub client_id: String,
    pub client_name: String,
    pub scopes: ScopeSet,
    pub created: Timestamp,
}

impl Grant {
    pub fn caller(&self) -> Caller {
        Caller {
            principal: self.account.principal(),
            grant: self.id,
            client_id: self.client_id.clone(),
            scopes: self.scopes,
        }
    }
}

pub async fn create(
    app: &App,
    account: Account,
    client_id: &str,
    client_name: &str,
    scopes: ScopeSet,
) -> store::Result<Grant> {
    let (client_id, client_name) = (client_id.to_owned(), client_name.to_owned());
    let grant = Grant { id: GrantId::generate(), account, client_id, client_name, scopes, created: app.clock.now() };
    let event = app.audit.event(Kind::TokenIssued, OK).by(&grant.caller());
    app.store.commit(Transaction::new().put(grant.id.key(), &grant, LIFETIME).audit(&event).durable()).await?;
    Ok(grant)
}

pub async fn load(store: &(dyn Store + 'static), id: GrantId) -> store::Result<Option<Grant>> {
    Ok(store.load(&id.key()).await?.map(|grant| grant.value))
}
