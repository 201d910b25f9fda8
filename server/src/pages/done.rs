//! Shows the result of an action on a separate page, so that a second tap or a reload repeats nothing.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use serde::{Deserialize, Serialize};

use super::notice::Notice;
use super::words::{Words, count, t};
use super::{cookies, paths};
use crate::app::App;
use crate::contract::ScopeSet;
use crate::oauth::scopes;

const COOKIE: &str = "done";
const LIFETIME: Duration = Duration::from_secs(10 * 60);

#[derive(Serialize, Deserialize)]
pub enum Done {
    Revoked { client: String },
    RevokedAll { connections: usize },
    AlreadyEnded,
    Rescoped { client: String, scopes: ScopeSet },
    SignedOut,
}

pub async fn show(State(app): State<Arc<App>>, headers: HeaderMap) -> Result<Notice, Redirect> {
    cookies::get(&app, &headers, COOKIE).map(Done::notice).ok_or_else(|| Redirect::to(paths::HOME))
}

impl Done {
    pub fn report(&self, app: &App) -> Response {
        ([cookies::set(app, COOKIE, self, LIFETIME)], Redirect::to(paths::DONE)).into_response()
    }

    fn notice(self) -> Notice {
        let notice = |title, advice| Notice::new(StatusCode::OK, title, advice).then_connections();
        match self {
            Self::Revoked { client } => notice(
                t("接続を解除しました", "Connection revoked"),
                t(
                    format!("「{client}」は、この接続ではもう Mappy を使えません。"),
                    format!("“{client}” can no longer use Mappy through this connection."),
                ),
            ),
            Self::RevokedAll { connections } => {
                let Words { ja, en } = count(connections, "件の接続", "connection");
                notice(
                    t(format!("{ja}を解除しました"), format!("{en} revoked")),
                    t(
                        "このアカウントに接続している AI クライアントはありません。",
                        "No AI client is connected to this account now.",
                    ),
                )
            }
            Self::AlreadyEnded => notice(
                t("この接続はすでに解除されています", "This connection has already ended"),
                t("ほかの接続はそのままです。", "Your other connections are as they were."),
            ),
            Self::Rescoped { client, scopes } => {
                notice(t("権限を変更しました", "Access changed"), access(&client, scopes))
            }
            Self::SignedOut => Notice::new(
                StatusCode::OK,
                t("ログアウトしました", "Signed out"),
                t(
                    "AI クライアントの接続はそのままです。共用のパソコンでは、Mappy からもログアウトしてください。",
                    "Your AI clients stay connected. On a shared computer, sign out of Mappy too.",
                ),
            ),
        }
    }
}

fn access(client: &str, scopes: ScopeSet) -> Words {
    let Words { ja, en } = match scopes::writes(scopes).iter().count() {
        0 => t("閲覧だけが", "can only read"),
        1 => t("1 種類の変更が", "can make 1 kind of change"),
        kinds => t(format!("{kinds} 種類の変更が"), format!("can make {kinds} kinds of change")),
    };
    t(
        format!("「{client}」は、次の操作から{ja}できます。AI が気づかないときは、ツールの一覧を更新してください。"),
        format!("From its next call, “{client}” {en}. If the AI does not notice, refresh its list of tools."),
    )
}
