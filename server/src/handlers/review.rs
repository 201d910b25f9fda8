use super::Mappy;
use crate::contract::*;

impl ReviewHandlers for Mappy<'_> {
    async fn review_list(&self, input: review_list::Input) -> Outcome<review_list::Output> {
        self.get(&input).await
    }

    async fn review_reply_preview(&self, input: review_reply::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn review_reply(&self, input: review_reply::Input) -> Outcome<review_reply::Output> {
        self.execute(&input).await
    }

    async fn review_template_create_preview(&self, input: review_template_create::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn review_template_create(
        &self,
        input: review_template_create::Input,
    ) -> Outcome<review_template_create::Output> {
        self.execute(&input).await
    }

    async fn review_template_list(&self, input: review_template_list::Input) -> Outcome<review_template_list::Output> {
        self.get(&input).await
    }

    async fn review_get(&self, input: review_get::Input) -> Outcome<review_get::Output> {
        self.get(&input).await
    }

    async fn review_reply_delete_preview(&self, input: review_reply_delete::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn review_reply_delete(&self, input: review_reply_delete::Input) -> Outcome<review_reply_delete::Output> {
        self.execute(&input).await
    }

    async fn review_reply_many_preview(&self, input: review_reply_many::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn review_reply_many(&self, input: review_reply_many::Input) -> Outcome<review_reply_many::Output> {
        self.execute(&input).await
    }

    async fn review_summary(&self, input: review_summary::Input) -> Outcome<review_summary::Output> {
        self.get(&input).await
    }
}
