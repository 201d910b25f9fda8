use super::Mappy;
use crate::contract::*;

impl BatchHandlers for Mappy<'_> {
    async fn batch_status(&self, input: batch_status::Input) -> Outcome<batch_status::Output> {
        self.get(&input).await
    }

    async fn batch_retry_preview(&self, input: batch_retry::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn batch_retry(&self, input: batch_retry::Input) -> Outcome<batch_retry::Output> {
        self.execute(&input).await
    }
}
