//! The names of a preview's locations, with what tells two of one name apart.

use std::collections::HashMap;

use indexmap::IndexMap;

use crate::contract::{Preview, TargetLocation};

pub struct Places<'a> {
    by_id: IndexMap<i64, Place<'a>>,
}

pub struct Place<'a> {
    pub location: &'a TargetLocation,
    /// Its account, code and address, and its id if another location has the same.
    pub details: String,
    shares_its_title: bool,
}

impl<'a> Places<'a> {
    pub fn of(preview: &'a Preview) -> Self {
        let known = |location: &'a TargetLocation| -> Vec<&'a str> {
            let facts = [&location.account_name, &location.store_code, &location.address];
            facts.into_iter().filter_map(|fact| fact.as_deref()).filter(|fact| !fact.is_empty()).collect()
        };
        let mut namesakes = HashMap::<&str, HashMap<Vec<&str>, usize>>::new();
        for location in &preview.target_locations {
            *namesakes.entry(&location.title).or_default().entry(known(location)).or_default() += 1;
        }
        let place = |location: &'a TargetLocation| {
            let (namesakes, facts) = (&namesakes[location.title.as_str()], known(location));
            let id = (namesakes[&facts] > 1).then(|| format!("#{}", location.id));
            let details = facts.into_iter().chain(id.as_deref()).collect::<Vec<_>>().join(" · ");
            (location.id, Place { location, details, shares_its_title: namesakes.len() > 1 || id.is_some() })
        };
        Self { by_id: preview.target_locations.iter().map(place).collect() }
    }

    pub fn get(&self, id: i64) -> Option<&Place<'a>> {
        self.by_id.get(&id)
    }

    /// The shortest name that is clear.
    pub fn name(&self, id: i64) -> String {
        match self.get(id) {
            None => format!("#{id}"),
            Some(place) if place.shares_its_title => format!("{} ({})", place.location.title, place.details),
            Some(Place { location: TargetLocation { title, account_name: Some(account), .. }, .. }) => {
                format!("{title} ({account})")
            }
            Some(place) => place.location.title.clone(),
        }
    }

    /// Each account's name and number of locations. Empty unless the write spans accounts.
    pub fn accounts(&self) -> Vec<(&'a str, usize)> {
        let mut accounts = IndexMap::<_, usize>::new();
        for Place { location, .. } in self.by_id.values() {
            if let Some(name) = &location.account_name {
                *accounts.entry((location.user_id, name.as_str())).or_default() += 1;
            }
        }
        accounts.into_iter().map(|((_, name), locations)| (name, locations)).collect()
    }
}
