//! Mappy's half of the sign-in hand-off. Choosing a login replaces typing a password.

use askama::Template;
use axum::Form;
use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::{Html, IntoResponse, Redirect};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::contract::ErrorCode;
use crate::sandbox::assertion::Service;
use crate::sandbox::db::Db;
use crate::sandbox::refusal::{Answer, Refusal};
use crate::sandbox::tenancy::Principal;
use crate::sandbox::{LOGINS, Login, Sandbox, digest};

const CODE_SECONDS: i64 = 60;

#[derive(Template)]
#[template(path = "sign_in.html", config = "server/src/sandbox/templates/askama.toml")]
struct Page {
    /// Without one there is no flow to return to, and the page says so.
    state: Option<String>,
    logins: &'static [Login],
}

#[derive(Deserialize)]
pub struct Arrival {
    state: Option<String>,
}

pub async fn page(Query(Arrival { state }): Query<Arrival>) -> Answer<impl IntoResponse> {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    Ok((headers, Html(Page { state, logins: LOGINS }.render()?)))
}

#[derive(Deserialize)]
pub struct Choice {
    login: String,
    state: String,
}

pub async fn choose(State(sandbox): State<Sandbox>, Form(choice): Form<Choice>) -> Answer<Redirect> {
    let login = LOGINS.iter().find(|known| known.login == choice.login);
    let login = login.ok_or_else(|| Refusal::invalid("login", "There is no such login."))?;
    let mut random = [0; 32];
    aws_lc_rs::rand::fill(&mut random).map_err(anyhow::Error::from)?;
    let code = URL_SAFE_NO_PAD.encode(random);

    let now = sandbox.0.config.clock.now().as_second();
    let params = json!({
        "code": digest(&code), "state": choice.state, "kind": login.kind, "id": login.id,
        "now": now, "expires_at": now + CODE_SECONDS,
    });
    let save = move |db: Db| {
        db.run("DELETE FROM sign_in_codes WHERE expires_at < :now", &params)?;
        db.run("INSERT INTO sign_in_codes VALUES (:code, :state, :kind, :id, :expires_at)", &params)
    };
    sandbox.blocking(|shared| shared.database.write(save)).await?;

    let mut query = form_urlencoded::Serializer::new(String::new());
    let query = query.append_pair("code", &code).append_pair("state", &choice.state).finish();
    Ok(Redirect::to(&format!("{}/sign-in/callback?{query}", sandbox.0.config.server_url.trim_end_matches('/'))))
}

#[derive(Deserialize)]
struct Redemption {
    code: String,
    state: String,
}

pub async fn redeem(_: Service, State(sandbox): State<Sandbox>, body: Bytes) -> Answer<Json<Value>> {
    #[derive(Deserialize)]
    struct Holder {
        kind: String,
        id: i64,
    }

    let Redemption { code, state } = serde_json::from_slice(&body).map_err(|error| Refusal::invalid("code", error))?;
    let params = json!({"code": digest(&code), "state": state, "now": sandbox.0.config.clock.now().as_second()});
    let take = "DELETE FROM sign_in_codes WHERE code_digest = :code AND state = :state AND expires_at >= :now
                RETURNING kind, principal_id AS id";
    let data = sandbox.blocking(move |shared| {
        shared.database.write(|db| {
            let holder = db.first::<Holder>(take, &params)?.and_then(|holder| Principal::new(&holder.kind, holder.id));
            holder.ok_or(ErrorCode::SignInExpired)?.describe(db)
        })
    });
    Ok(Json(json!({"data": data.await?})))
}
