use super::Mappy;
use crate::contract::*;

impl BatchHandlers for Mappy<'_> {
    async fn batch_status(&self, input: batch_status::Input) -> Outcome<batch_status::Output> {
        self.get(&input).await
    }
}
