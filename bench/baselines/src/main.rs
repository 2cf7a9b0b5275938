//! The servers that Queenside is measured against: `baselines axum|deployed|actix --port PORT`.
//!
//! They have the product's release profile, allocator and `TCP_NODELAY`, and their body limits are raised.
//! `baselines pace=RATE --port PORT` is the client that measures latency.

mod deployed;
mod pace;
mod problems;

use std::error::Error;

use actix_web::{App, HttpServer, web};
use axum::{Json, Router, extract::DefaultBodyLimit, routing::post, serve::ListenerExt};
use tokio::net::TcpListener;

use crate::problems::{Board, Points, attacks, queen, steps};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const HOST: &str = "127.0.0.1";
const BODY_LIMIT: usize = 16 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, server, _, port] = &arguments[..] else {
        return Err("usage: baselines axum|deployed|actix|pace=RATE --port PORT".into());
    };
    let port = port.parse()?;
    match server.split_once('=').unwrap_or((server, "")) {
        ("axum", _) => serve(stock_axum(), port)?,
        ("deployed", _) => {
            let _log = deployed::start_log();
            serve(deployed::around(stock_axum()), port)?
        }
        ("pace", rate) => {
            pace::run((HOST.parse::<std::net::IpAddr>()?, port).into(), rate.parse()?)?
        }
        ("actix", _) => actix_web::rt::System::new().block_on(stock_actix(port))?,
        _ => return Err(format!("there is no server called {server}").into()),
    }
    Ok(())
}

#[tokio::main]
async fn serve(router: Router, port: u16) -> std::io::Result<()> {
    let listener = TcpListener::bind((HOST, port)).await?;
    axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).await
}

fn stock_axum() -> Router {
    Router::new()
        .route("/queen", post(async |Json(cases): Json<Vec<Points>>| Json(queen(&cases))))
        .route("/steps", post(async |Json(cases): Json<Vec<Points>>| Json(steps(&cases))))
        .route("/attacks", post(async |Json(cases): Json<Vec<Board>>| Json(attacks(&cases))))
        .layer(DefaultBodyLimit::max(BODY_LIMIT))
}

async fn stock_actix(port: u16) -> std::io::Result<()> {
    use web::{Json, post};
    let app = || {
        App::new()
            .app_data(web::JsonConfig::default().limit(BODY_LIMIT))
            .route("/queen", post().to(async |cases: Json<Vec<Points>>| Json(queen(&cases))))
            .route("/steps", post().to(async |cases: Json<Vec<Points>>| Json(steps(&cases))))
            .route("/attacks", post().to(async |cases: Json<Vec<Board>>| Json(attacks(&cases))))
    };
    HttpServer::new(app).tcp_nodelay(true).bind((HOST, port))?.run().await
}
