//! `yunhan serve`: the HTTP service and its page.

mod api;
mod guard;
mod lanes;
mod metrics;
mod openapi;
mod page;
mod predict;
mod problem;
mod request;
mod small;

use std::sync::Arc;
use std::time::Duration;

use axum::routing::{get, post};
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use guard::Guard;
use lanes::Lanes;
use metrics::Metrics;
use problem::Problem;

use crate::failure::{Failure, Result, Status, note};
use crate::options::ModelChoice;

/// How long a client may take over a request's head, and between two parts of its body.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long work in flight may go on after the signal to stop.
const GRACE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yunhan serve                      then open http://127.0.0.1:8080
  YUNHAN_API_KEY=secret yunhan serve --host 0.0.0.0 --allow-host nli.example.com")]
pub struct Arguments {
    /// The address to listen on
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port; 0 takes any free one
    #[arg(long, short, default_value_t = 8080)]
    port: u16,
    /// Require `Authorization: Bearer KEY`
    #[arg(
        long,
        value_name = "KEY",
        env = "YUNHAN_API_KEY",
        hide_env_values = true
    )]
    api_key: Option<String>,
    /// A domain name by which clients reach the service
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    allow_host: Vec<String>,
    #[command(flatten)]
    model: ModelChoice,
}

struct Service {
    lanes: Lanes,
    guard: Guard,
    metrics: Metrics,
    info: predict::Info,
    /// Bytes of request bodies that may be in memory at once.
    room: Arc<tokio::sync::Semaphore>,
}

type Shared = axum::extract::State<Arc<Service>>;

fn router(service: Arc<Service>) -> Router {
    let health = || async { problem::json(&api::Health { status: "ok" }) };
    let protected = Router::new()
        .route("/judge", post(api::judge))
        .route("/events", post(api::events))
        .route("/check", post(api::check))
        .route("/diff", post(api::diff))
        .route("/read", post(api::read))
        .route("/progress", get(api::progress))
        .route("/", post(predict::predict))
        .route("/predict", post(predict::predict))
        .route("/info", get(predict::info))
        .route("/metrics", get(metrics::report))
        .route_layer(middleware::from_fn_with_state(
            Arc::clone(&service),
            guard::require_key,
        ));
    protected
        .merge(page::routes())
        .route(
            "/openapi.json",
            get(|| async { problem::json(&openapi::document()) }),
        )
        .route("/health", get(health))
        .route("/ping", get(health))
        .fallback(|| async { Problem::NotFound })
        .method_not_allowed_fallback(|| async { Problem::WrongMethod })
        .layer(middleware::from_fn_with_state(
            Arc::clone(&service),
            guard::require_own_site,
        ))
        .layer(middleware::from_fn_with_state(
            Arc::clone(&service),
            metrics::count,
        ))
        .with_state(service)
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let guard = Guard::new(
        arguments.api_key,
        [arguments.allow_host, vec![arguments.host.clone()]].concat(),
    )?;
    let judge = arguments.model.judge(None)?;
    judge.warm_up()?;
    let info = predict::Info::new(&judge, arguments.model.resources.is_int8());
    let lanes = Lanes::new(judge)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let served = runtime.block_on(async {
        let listener = TcpListener::bind((arguments.host.as_str(), arguments.port)).await;
        let listener = listener.map_err(|error| {
            Failure::new(format_args!(
                "cannot listen on {}:{}: {error}; choose another with --host or --port",
                arguments.host, arguments.port
            ))
        })?;
        let room = Arc::new(tokio::sync::Semaphore::new(6 * yunhan::limit::REQUEST));
        serve(
            listener,
            router(Arc::new(Service {
                lanes,
                guard,
                metrics: Metrics::new(),
                info,
                room,
            })),
        )
        .await
    });
    runtime.shutdown_background();
    served
}

async fn serve(listener: TcpListener, router: Router) -> Result<Status> {
    let (connections, mut stop) = (GracefulShutdown::new(), std::pin::pin!(stop_signal()?));
    note(format_args!(
        "listening on http://{}",
        listener.local_addr()?
    ));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        let Ok((stream, _)) = accepted else {
            // Out of descriptors, most likely; the connections that hold them will time out.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .serve_connection(
                TokioIo::new(stream),
                TowerToHyperService::new(router.clone()),
            );
        tokio::spawn(connections.watch(connection));
    }
    drop(listener);
    if tokio::time::timeout(GRACE, connections.shutdown())
        .await
        .is_err()
    {
        note("stopped with requests still in flight");
    }
    Ok(Status::Done)
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    );
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { tokio::signal::ctrl_c().await.unwrap_or_default() })
}
