//! Pages that say what happened and what to do next.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::frame::Page;
use super::paths;
use super::words::{Words, my_connections, t};
use crate::oauth::{self, Code};
use crate::store::StoreError;

pub struct Notice(Box<Content>);

#[derive(Template)]
#[template(path = "notice.html", config = "server/src/pages/templates/askama.toml")]
struct Content {
    status: StatusCode,
    title: Words,
    advice: Words,
    /// The address and label of the button that leads to the next step.
    next: (String, Words),
    /// For whoever runs the client or the server.
    cause: Option<oauth::Error>,
}

impl Notice {
    /// Its button leads to the home page, unless `then` sets another address.
    pub fn new(status: StatusCode, title: Words, advice: Words) -> Self {
        let next = (paths::HOME.to_owned(), t("接続のしかたを見る", "See how to connect"));
        Self(Box::new(Content { status, title, advice, next, cause: None }))
    }

    pub fn then(mut self, address: impl Into<String>, label: Words) -> Self {
        self.0.next = (address.into(), label);
        self
    }

    pub fn then_connections(self) -> Self {
        self.then(paths::CONNECTIONS, my_connections())
    }

    pub fn retry_at(self, address: String) -> Self {
        self.then(address, t("もう一度試す", "Try again"))
    }

    pub fn unavailable() -> Self {
        let advice = t("少し待ってから、もう一度お試しください。", "Wait a moment, then try again.");
        // An empty address reloads the current page.
        Self::new(StatusCode::SERVICE_UNAVAILABLE, t("ただいま利用できません", "Not available right now"), advice)
            .retry_at(String::new())
    }

    pub fn no_such_page() -> Self {
        let advice =
            t("アドレスが違うか、リンクが途中で切れています。", "The address is wrong, or the link was cut short.");
        Self::new(StatusCode::NOT_FOUND, t("ページが見つかりません", "There is no such page"), advice)
    }

    pub fn stale_form(page: String) -> Self {
        let advice = t(
            "何も変更されていません。ページを開き直して、もう一度操作してください。",
            "Nothing was changed. Open the page again and repeat your choice.",
        );
        Self::new(StatusCode::FORBIDDEN, t("ページの有効期限が切れました", "This page has expired"), advice)
            .then(page, t("ページを開き直す", "Open the page again"))
    }

    pub fn sign_in_not_begun() -> Self {
        let advice = t(
            "このログインは別のブラウザーで始められたか、有効期限が切れています。Cookie を許可したブラウザーで、AI クライアントの接続またはリンクからやり直してください。",
            "This sign-in began in another browser, or has expired. With cookies allowed, start again from your AI client or the link it gave you.",
        );
        Self::new(StatusCode::BAD_REQUEST, sign_in_failed(), advice)
    }

    pub fn sign_in_expired(again: String) -> Self {
        let advice =
            t("このログインは使用済みか、有効期限が切れています。", "This sign-in has been used, or has expired.");
        Self::new(StatusCode::BAD_REQUEST, sign_in_failed(), advice).retry_at(again)
    }

    pub fn changed_meanwhile(card: String) -> Self {
        let advice = t(
            "このページを開いた後に、別の画面で権限が変更されました。今回の内容は保存されていません。",
            "Its access was changed elsewhere after this page was opened. Your choice was not saved.",
        );
        Self::new(StatusCode::CONFLICT, t("この接続は変更されています", "This connection has changed"), advice)
            .then(card, t("現在の権限を見る", "See its access now"))
    }

    pub fn nothing_chosen(page: String) -> Self {
        let advice = t(
            "許可する項目を 1 つ以上選んでください。何も変更されていません。",
            "Choose at least one thing to allow. Nothing was changed.",
        );
        Self::new(StatusCode::BAD_REQUEST, t("何も選ばれていません", "Nothing is chosen"), advice)
            .then(page, t("戻る", "Go back"))
    }

    pub fn nothing_ticked(page: String) -> Self {
        let advice = t(
            "実行する項目に 1 つ以上チェックを付けるか、依頼を却下してください。何も変更されていません。",
            "Tick at least one item to run, or decline the request. Nothing was changed.",
        );
        Self::new(StatusCode::BAD_REQUEST, t("何も選ばれていません", "Nothing is ticked"), advice)
            .then(page, t("戻る", "Go back"))
    }

    pub fn incomplete_form(page: String) -> Self {
        let advice = t(
            "送信が途中で切れたため、何も変更されていません。ページに戻って、もう一度ボタンを押してください。",
            "The form was cut short on its way, so nothing was changed. Go back and press the button again.",
        );
        Self::new(StatusCode::BAD_REQUEST, t("送信できませんでした", "It did not arrive whole"), advice)
            .then(page, t("戻る", "Go back"))
    }

    pub fn too_many_connections(max: usize) -> Self {
        let advice = t(
            format!(
                "接続は 1 アカウントにつき {max} 件までです。使っていない接続を解除してから、もう一度接続してください。"
            ),
            format!("An account can have {max} connections. Revoke one that you no longer use, then connect again."),
        );
        Self::new(StatusCode::CONFLICT, t("接続が多すぎます", "Too many connections"), advice).then_connections()
    }

    pub fn no_such_connection(name: &str, switch_account: &str) -> Self {
        let advice = t(
            format!("この接続は解除済みか、「{name}」とは別のアカウントのものです。"),
            format!("It has ended, or belongs to an account other than “{name}”."),
        );
        Self::new(StatusCode::NOT_FOUND, t("この接続は見つかりません", "This connection was not found"), advice)
            .then(switch_account, t("別のアカウントでログイン", "Sign in as another account"))
    }

    pub fn no_such_approval(name: &str, switch_account: &str) -> Self {
        let advice = t(
            format!(
                "リンクが古いか、「{name}」とは別のアカウント宛てです。AI クライアントを接続したアカウントで Mappy にログインし直すか、AI にもう一度依頼してください。"
            ),
            format!(
                "The link is old, or is for an account other than “{name}”. Sign in to Mappy as the account that connected the AI client, or ask the AI again."
            ),
        );
        Self::new(StatusCode::NOT_FOUND, t("この承認依頼は見つかりません", "This request was not found"), advice)
            .then(switch_account, t("ログインし直す", "Sign in again"))
    }
}

fn sign_in_failed() -> Words {
    t("ログインを完了できませんでした", "Could not finish signing in")
}

impl From<oauth::Error> for Notice {
    fn from(error: oauth::Error) -> Self {
        let refused = |advice| Self::new(error.code.status(), t("接続できません", "Cannot connect"), advice);
        let mut notice = match error.code {
            Code::Unavailable => Self::unavailable(),
            Code::RateLimited(_) => refused(t(
                "接続の回数が上限に達しました。時間をおいて、もう一度お試しください。",
                "There have been too many connections. Try again later.",
            ))
            .retry_at(String::new()),
            _ => refused(t(
                "AI クライアントからの要求を確認できませんでした。クライアントの設定から Mappy を削除して、もう一度追加してください。それでも接続できないときは、下の内容を Mappy のサポートにお伝えください。",
                "The AI client's request could not be verified. Remove Mappy from the client's settings and add it again. If that does not help, give Mappy's support the details below.",
            )),
        };
        notice.0.cause = Some(error);
        notice
    }
}

impl From<StoreError> for Notice {
    fn from(error: StoreError) -> Self {
        oauth::Error::from(error).into()
    }
}

impl IntoResponse for Notice {
    fn into_response(self) -> Response {
        let content = *self.0;
        let wait = content.cause.as_ref().and_then(|cause| cause.code.retry_after());
        (content.status, wait, Page::new(content.title.clone(), &content)).into_response()
    }
}
