use super::Mappy;
use crate::contract::*;

impl ReportHandlers for Mappy<'_> {
    async fn report_create_preview(&self, input: report_create::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn report_create(&self, input: report_create::Input) -> Outcome<report_create::Output> {
        self.execute(&input).await
    }

    async fn report_get(&self, input: report_get::Input) -> Outcome<report_get::Output> {
        self.get(&input).await
    }

    async fn report_list(&self, input: report_list::Input) -> Outcome<report_list::Output> {
        self.get(&input).await
    }
}
