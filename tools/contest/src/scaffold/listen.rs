//! The HTTP server that Competitive Companion posts to.

use super::companion::Task;
use anyhow::{Context, Result};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use hyper::{
    Method, Request, Response, StatusCode, header, server::conn::http1, service::service_fn,
};
use hyper_util::rt::TokioIo;
use std::convert::Infallible;
use std::io::{self, Write};
use std::net::Ipv4Addr;
use std::time::Duration;
use tokio::{net::TcpListener, runtime, time::timeout};

const MAX_BODY: usize = 16 << 20;
const PATIENCE: Duration = Duration::from_secs(30);
/// Any web page can post to loopback, but it cannot hide or forge its `Origin`.
const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// Returns only on an error. Port 0 takes any free one.
pub fn listen(port: u16, with_stress: bool) -> Result<()> {
    workspace::Workspace::find()?;
    // On one thread, the problems of a contest cannot race for a name.
    runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
        let listener = listener
            .with_context(|| format!("cannot listen on port {port}; pick another with --port"))?;
        eprintln!(
            "listening on {} for Competitive Companion (Ctrl-C to stop)",
            listener.local_addr()?
        );
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of descriptors, most likely, until some connection times out.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let service = service_fn(move |request| respond(request, with_stress));
            let connection = http1::Builder::new()
                .keep_alive(false)
                .half_close(true)
                .serve_connection(TokioIo::new(stream), service);
            tokio::spawn(timeout(PATIENCE, connection));
        }
    })
}

async fn respond(
    request: Request<Incoming>,
    with_stress: bool,
) -> Result<Response<String>, Infallible> {
    let (status, message) = match receive(request).await.map(|task| task.import(with_stress)) {
        Ok(Ok(summary)) => (StatusCode::OK, summary),
        Ok(Err(error)) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")),
        Err(refusal) => refusal,
    };
    if status.is_success() {
        // The problem is on disk whether or not anyone still reads stdout.
        let _ = writeln!(io::stdout(), "{message}");
    } else {
        eprintln!("refused a request: {}", judge::one_line(&message));
    }
    let mut response = Response::new(message + "\n");
    *response.status_mut() = status;
    Ok(response)
}

async fn receive(request: Request<Incoming>) -> Result<Task, (StatusCode, String)> {
    let is_extension = |origin: &header::HeaderValue| {
        EXTENSION_ORIGINS.iter().any(|scheme| origin.as_bytes().starts_with(scheme.as_bytes()))
    };
    if !request.headers().get_all(header::ORIGIN).iter().all(is_extension) {
        return Err((StatusCode::FORBIDDEN, "it comes from a web page".to_owned()));
    }
    if request.method() != Method::POST {
        return Err((StatusCode::METHOD_NOT_ALLOWED, "only POST is served".to_owned()));
    }
    let too_large =
        || (StatusCode::PAYLOAD_TOO_LARGE, format!("the body is over {} MB", MAX_BODY >> 20));
    if request.body().size_hint().lower() > MAX_BODY as u64 {
        return Err(too_large());
    }
    let body = Limited::new(request.into_body(), MAX_BODY).collect().await.map_err(|error| {
        if error.is::<LengthLimitError>() {
            too_large()
        } else {
            (StatusCode::BAD_REQUEST, error.to_string())
        }
    })?;
    serde_json::from_slice(&body.to_bytes())
        .map_err(|error| (StatusCode::BAD_REQUEST, format!("bad JSON: {error}")))
}
