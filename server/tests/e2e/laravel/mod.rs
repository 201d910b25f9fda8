//! The Laravel package and its example app, on Debian's Laravel, PHP and MariaDB.

mod doctor;
mod journey;
mod mutations;
mod openapi;
mod package;
mod requests;
mod site;
mod values;
mod writes;
