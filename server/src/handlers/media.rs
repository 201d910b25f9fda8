use super::Mappy;
use crate::contract::*;

impl MediaHandlers for Mappy<'_> {
    async fn media_delete_preview(&self, input: media_delete::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn media_delete(&self, input: media_delete::Input) -> Outcome<media_delete::Output> {
        self.execute(&input).await
    }

    async fn media_list(&self, input: media_list::Input) -> Outcome<media_list::Output> {
        self.get(&input).await
    }

    async fn media_upload_preview(&self, input: media_upload::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn media_upload(&self, input: media_upload::Input) -> Outcome<media_upload::Output> {
        self.execute(&input).await
    }
}
