//! The HTTP service. Start at [`routes`], which is the table of routes, and then read [`handlers`].
//! The routes that check and generate are apart from the rest, in [`tutor`].

pub mod alarm;
pub mod app;
mod assets;
pub mod capacity;
mod error;
mod extract;
mod handlers;
pub mod layers;
pub mod metrics;
mod observe;
pub mod probes;
pub mod reply;
pub mod request_id;
pub mod routes;
pub mod settings;
pub mod spec;
mod tutor;

use axum::Router;

use self::{app::App, settings::Settings};

/// Every route with its middleware. It needs a Tokio runtime, and leaves connections to its caller.
pub fn router(settings: Settings) -> Router {
    routes::router(&App::new(settings))
}
