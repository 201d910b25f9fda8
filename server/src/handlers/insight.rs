use super::Mappy;
use crate::contract::*;

impl InsightHandlers for Mappy<'_> {
    async fn insight_summary(&self, input: insight_summary::Input) -> Outcome<insight_summary::Output> {
        self.get(&input).await
    }
}
