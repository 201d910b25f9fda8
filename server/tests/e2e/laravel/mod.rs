//! The Laravel package and its example app, on Debian's Laravel, PHP and MariaDB.

mod acting;
mod actions;
mod amendments;
mod arguments;
mod batches;
mod doctor;
mod figures;
mod journey;
mod later_fields;
mod mutations;
mod openapi;
mod package;
mod previews;
mod queues;
mod requests;
mod sandbox;
mod scale;
mod selectors;
mod settle;
mod site;
mod upgrade;
mod values;
mod writes;
