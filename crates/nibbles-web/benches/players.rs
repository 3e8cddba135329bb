//! Many players on the real server, over loopback: how late its ticks come, and what it costs.
//!
//!     cargo bench -p nibbles-web --bench players -- 3000 40
//!
//! The numbers are the players, and the side of their arenas. It needs Linux and two processors, since it pins the server to one with `taskset`.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::{Message, protocol::WebSocketConfig};

const STEP: Duration = Duration::from_millis(100);
const WARM_UP: Duration = Duration::from_secs(6);
const MEASURED: Duration = Duration::from_secs(20);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut numbers = std::env::args().filter_map(|it| it.parse::<usize>().ok());
    let (players, side) =
        (numbers.next().unwrap_or(3000).min(10_000), numbers.next().unwrap_or(40));
    let pin = |processor: &str| ["-c".into(), processor.to_owned()];
    let mut server = Command::new("taskset")
        .args(pin("0"))
        .args([
            env!("CARGO_BIN_EXE_nibbles-web"),
            "--json",
            "--listen",
            "127.0.0.1:0",
            "--max-rooms",
            "2500",
        ])
        .stdout(Stdio::piped())
        .spawn()?;
    let mut line = String::new();
    BufReader::new(server.stdout.take().ok_or("no output")?).read_line(&mut line)?;
    let site = line.split('"').nth(3).ok_or("no link")?;
    let result = Command::new("taskset")
        .args(["-pc", "1", &std::process::id().to_string()])
        .output()
        .map_err(Into::into)
        .and_then(|_| measure(site, players, side, server.id()));
    server.kill()?;
    server.wait()?;
    result
}

fn measure(
    site: &str,
    players: usize,
    side: usize,
    server: u32,
) -> Result<(), Box<dyn std::error::Error>> {
    // No food is in reach for long, so the games last.
    let room = serde_json::json!({ "worms": vec!["you"; 4], "speed": 0.1, "size": [side, side] });
    let (parsed, request) = (site.parse()?, room.to_string().parse()?);
    let links: Result<Vec<_>, _> =
        (0..players / 4).map(|_| nibbles_web::create_room(&parsed, &request)).collect();
    let address = site.trim_start_matches("http://").trim_end_matches('/');
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let (links, mut tasks) = (links?, Vec::new());
        let start = Instant::now() + Duration::from_millis(players as u64) + WARM_UP;
        for link in links.iter().flat_map(|link| [link; 4]) {
            let stream = TcpStream::connect(address).await?;
            stream.set_nodelay(true)?;
            let (url, config) = (
                format!("{link}/ws").replacen("http", "ws", 1),
                WebSocketConfig::default().read_buffer_size(512),
            );
            let (socket, _) =
                tokio_tungstenite::client_async_with_config(url, stream, Some(config)).await?;
            tasks.push(tokio::spawn(play(socket, start)));
        }
        tokio::time::sleep_until(start.into()).await;
        let before = processor_time(server)?;
        tokio::time::sleep_until((start + MEASURED).into()).await;
        let load = (processor_time(server)? - before) / MEASURED.as_secs_f64();
        let status = fs::read_to_string(format!("/proc/{server}/status"))?;
        let peak: f64 = status
            .split("VmHWM:")
            .nth(1)
            .and_then(|it| it.split_whitespace().next())
            .ok_or("no peak")?
            .parse()?;

        let (mut delays, mut longest) = (Vec::new(), 0);
        for task in tasks {
            let (own, bytes) = task.await?.ok_or("a player lost the connection")?;
            delays.extend(own);
            longest = longest.max(bytes);
        }
        delays.sort();
        let at =
            |share: f64| delays[((delays.len() - 1) as f64 * share) as usize].as_secs_f64() * 1e3;
        let expected = players as f64 * MEASURED.div_duration_f64(STEP);
        println!(
            "{players} players got {} steps, {:.1}% of the most possible",
            delays.len(),
            100.0 * delays.len() as f64 / expected
        );
        println!(
            "late by {:.1} ms (median), {:.1} ms (99%), {:.1} ms (most)",
            at(0.5),
            at(0.99),
            at(1.0)
        );
        println!(
            "server: {:.0}% of a processor, {:.0} MB at its peak; longest step {longest} bytes",
            100.0 * load,
            peak * 1024.0 / 1e6
        );
        Ok(())
    })
}

/// Goes round a square, with a turn every five ticks. It gives how late each step was, and the
/// longest one's bytes.
async fn play(
    mut socket: tokio_tungstenite::WebSocketStream<TcpStream>,
    start: Instant,
) -> Option<(Vec<Duration>, usize)> {
    for message in [r#"{"type":"join"}"#, r#"{"type":"ready"}"#] {
        socket.send(Message::text(message)).await.ok()?;
    }
    let (mut arrivals, mut longest, mut you, mut heading) =
        (Vec::new(), 0, 0, nibbles_core::Direction::Up);
    while let Ok(message) = tokio::time::timeout_at((start + MEASURED).into(), socket.next()).await
    {
        let (now, Message::Text(text)) = (Instant::now(), message?.ok()?) else { continue };
        let Some(rest) = text.strip_prefix(r#"{"type":"step","tick":"#) else {
            let message: serde_json::Value = text.parse().ok()?;
            you = message["you"].as_u64().map_or(you, |you| you as usize);
            heading = message["worms"][you]["heading"]
                .as_str()
                .and_then(|it| it.parse().ok())
                .unwrap_or(heading);
            continue;
        };
        let tick: u32 = rest.split(',').next()?.parse().ok()?;
        arrivals.extend((now >= start).then_some((tick, now)));
        longest = longest.max(text.len());
        if tick.is_multiple_of(5) {
            heading = heading.turn_right();
            socket
                .send(Message::text(format!(
                    r#"{{"type":"steer","command":"{heading}","tick":{tick}}}"#
                )))
                .await
                .ok()?;
        }
    }
    // A step cannot come early, so the one that came soonest for its tick marks the timetable.
    let first_tick = arrivals.iter().map(|&(tick, at)| at - STEP * tick).min()?;
    Some((arrivals.iter().map(|&(tick, at)| at - (first_tick + STEP * tick)).collect(), longest))
}

/// In seconds, as the kernel counts it in hundredths.
fn processor_time(process: u32) -> Result<f64, Box<dyn std::error::Error>> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    Ok(stat
        .split(' ')
        .skip(13)
        .take(2)
        .map(|ticks| ticks.parse::<f64>())
        .sum::<Result<f64, _>>()?
        / 100.0)
}
