//! Why there is no file, and what the person can do about it.

use axum::http::StatusCode;

use crate::admission::card_url;
use crate::app::App;
use crate::contract::ErrorCode;
use crate::export::{Failure, MAX_ROWS};
use crate::identity::GrantId;
use crate::pages::notice::Notice;
use crate::pages::session::Visit;
use crate::pages::words::t;

pub fn no_such_link(visit: &Visit) -> Notice {
    let name = &visit.account.name;
    let advice = t(
        format!(
            "リンクの有効期限（1 時間）が切れたか、「{name}」とは別のアカウント宛てです。AI にもう一度依頼するか、AI クライアントを接続したアカウントでログインし直してください。"
        ),
        format!(
            "The link is over an hour old, or is for an account other than “{name}”. Ask the AI again, or sign in as the account that connected the AI client."
        ),
    );
    Notice::new(StatusCode::NOT_FOUND, t("このファイルは見つかりません", "This file was not found"), advice)
        .then(&visit.switch_account, t("ログインし直す", "Sign in again"))
}

pub fn explain(app: &App, failure: &Failure, grant: GrantId, page: String) -> Notice {
    let notice = |status, advice| Notice::new(status, t("ファイルを作れませんでした", "No file was made"), advice);
    let (status, advice) = match failure {
        Failure::Disconnected => {
            let advice = t(
                "依頼した AI クライアントの接続が、解除または変更されています。接続を確認して、AI にもう一度依頼してください。",
                "The connection that asked for it has ended or changed. Check your connections, then ask the AI again.",
            );
            return notice(StatusCode::FORBIDDEN, advice).then_connections();
        }
        Failure::TooManyRows => {
            let (ja, en) = (MAX_ROWS / 10_000, MAX_ROWS / 1_000);
            let advice = t(
                format!(
                    "行数が多すぎます（1 ファイルは最大 {ja} 万行）。期間や店舗を絞って、AI にもう一度依頼してください。"
                ),
                format!(
                    "There are too many rows (a file holds at most {en},000). Ask the AI for a shorter period or fewer stores."
                ),
            );
            return notice(StatusCode::UNPROCESSABLE_ENTITY, advice).then(page, t("戻る", "Go back"));
        }
        Failure::Incomplete => (
            StatusCode::BAD_GATEWAY,
            t(
                "Mappy からすべての行を読み取れませんでした。繰り返す場合は、Mappy のサポートにお問い合わせください。",
                "Not every row could be read from Mappy. If it happens again, contact Mappy's support.",
            ),
        ),
        Failure::Refused(error) => match error.code {
            ErrorCode::InsufficientScope => {
                let advice = t(
                    "この接続には、このデータを読む権限がなくなっています。権限を追加してから、リンクを開き直してください。",
                    "The connection may no longer read this data. Allow it again, then open the link once more.",
                );
                return notice(StatusCode::FORBIDDEN, advice)
                    .then(card_url(app, grant), t("権限を見る", "See its access"));
            }
            ErrorCode::RateLimited => {
                let minutes = error.retry_after_seconds().unwrap_or(1).div_ceil(60);
                let advice = t(
                    format!("回数の上限に達しました。{minutes} 分後に、もう一度お試しください。"),
                    format!("There have been too many downloads. Try again in {minutes} min."),
                );
                (StatusCode::TOO_MANY_REQUESTS, advice)
            }
            ErrorCode::ServerBusy => (
                StatusCode::SERVICE_UNAVAILABLE,
                t(
                    "ほかのファイルを作成中です。少し待ってから、もう一度お試しください。",
                    "Other files are being made. Wait a moment, then try again.",
                ),
            ),
            code if matches!(code.status(), Some(403 | 404)) => {
                let advice = t(
                    "このアカウントでは、このデータを見られなくなっています。AI にもう一度依頼してください。",
                    "This account can no longer see that data in Mappy. Ask the AI again.",
                );
                return notice(StatusCode::FORBIDDEN, advice).then_connections();
            }
            _ => {
                let name = error.name();
                let advice = t(
                    format!("途中でエラーが起きました（{name}）。少し待ってから、もう一度お試しください。"),
                    format!("Something failed on the way ({name}). Wait a moment, then try again."),
                );
                (StatusCode::BAD_GATEWAY, advice)
            }
        },
    };
    notice(status, advice).retry_at(page)
}
