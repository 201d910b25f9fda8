use super::Mappy;
use crate::contract::*;

impl LocationHandlers for Mappy<'_> {
    async fn location_get(&self, input: location_get::Input) -> Outcome<location_get::Output> {
        self.get(&input).await
    }

    async fn location_list(&self, input: location_list::Input) -> Outcome<location_list::Output> {
        self.get(&input).await
    }

    async fn location_update_preview(&self, input: location_update::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn location_update(&self, input: location_update::Input) -> Outcome<location_update::Output> {
        self.execute(&input).await
    }

    async fn location_compare(&self, input: location_compare::Input) -> Outcome<location_compare::Output> {
        self.get(&input).await
    }

    async fn location_check(&self, input: location_check::Input) -> Outcome<location_check::Output> {
        self.get(&input).await
    }

    async fn location_metrics(&self, input: location_metrics::Input) -> Outcome<location_metrics::Output> {
        self.get(&input).await
    }

    async fn location_hours_set_preview(&self, input: location_hours_set::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn location_hours_set(&self, input: location_hours_set::Input) -> Outcome<location_hours_set::Output> {
        self.execute(&input).await
    }

    async fn location_update_many_preview(&self, input: location_update_many::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn location_update_many(&self, input: location_update_many::Input) -> Outcome<location_update_many::Output> {
        self.execute(&input).await
    }
}
