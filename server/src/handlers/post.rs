use super::Mappy;
use crate::contract::*;

impl PostHandlers for Mappy<'_> {
    async fn post_create_preview(&self, input: post_create::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn post_create(&self, input: post_create::Input) -> Outcome<post_create::Output> {
        self.execute(&input).await
    }

    async fn post_delete_preview(&self, input: post_delete::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn post_delete(&self, input: post_delete::Input) -> Outcome<post_delete::Output> {
        self.execute(&input).await
    }

    async fn post_list(&self, input: post_list::Input) -> Outcome<post_list::Output> {
        self.get(&input).await
    }

    async fn post_delete_many_preview(&self, input: post_delete_many::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn post_delete_many(&self, input: post_delete_many::Input) -> Outcome<post_delete_many::Output> {
        self.execute(&input).await
    }

    async fn post_update_preview(&self, input: post_update::Input) -> Outcome<Preview> {
        self.preview(&input).await
    }

    async fn post_update(&self, input: post_update::Input) -> Outcome<post_update::Output> {
        self.execute(&input).await
    }
}
