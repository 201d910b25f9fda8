//! What Mappy would be sent for some arguments, for checks that talk to a backend without making a tool call.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde_json::{Map, Value};

use super::{arguments, fields, period};
use crate::contract::{ErrorCode, Tool, ToolError, typed};
use crate::schema::Schema;

/// The first page's request, with defaults and the period filled in.
pub fn backend_request(
    tool: &Tool,
    arguments: Map<String, Value>,
    today: Date,
    zone: &TimeZone,
) -> Result<Map<String, Value>, ToolError> {
    let mut request = Value::Object(arguments);
    let faults = Schema::of(tool).check(&mut request, zone).faults;
    if !faults.is_empty() {
        return Err(ErrorCode::InvalidArguments.because(faults));
    }
    arguments::Controls::take(&mut request);
    if let Some(wait) = &tool.limits.wait {
        arguments::take(&mut request, wait.by);
    }
    let names = fields::take(tool, &mut request);
    fields::ask_backend(tool, &names, &mut request);
    period::resolve(tool, &mut request, today, zone)?;
    typed(&request)
}
