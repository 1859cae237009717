//! A publisher and its viewers, over loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use crowntick::live::{Address, Feed, Link, Publisher, Subscriber};

use super::battle_at;

fn publisher() -> Publisher {
    Publisher::bind(&"0".parse().unwrap(), "a test").unwrap()
}

fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never came to pass");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn feed_when(viewer: &Subscriber, holds: impl Fn(&Feed) -> bool) -> Feed {
    wait_until(|| holds(&viewer.feed()));
    viewer.feed().clone()
}

/// All that a viewer knows once the publisher has closed.
fn last_feed(live: &Publisher) -> Feed {
    let viewer = Subscriber::attach(live.address().into());
    feed_when(&viewer, |feed| feed.link == Link::Open && !feed.curves.is_empty());
    live.close();
    feed_when(&viewer, |feed| feed.link == Link::Ended)
}

#[test]
fn a_port_alone_is_on_loopback() {
    for text in ["7341", ":7341", " 127.0.0.1:7341", "tcp://127.0.0.1:7341"] {
        assert_eq!(text.parse::<Address>().unwrap().to_string(), Address::DEFAULT);
    }
    assert!(publisher().address().ip().is_loopback());
    for text in ["", "70000", "127.0.0.1", "127.0.0.1:port"] {
        assert!(text.parse::<Address>().unwrap_err().to_string().contains("HOST:PORT"), "{text}");
    }
}

#[test]
fn a_late_viewer_gets_the_latest_status_with_its_true_age() {
    let (live, battle) = (publisher(), battle_at(300));
    live.show(&battle);
    live.publish([("loss", 0.5), ("wins", 1.0)], Some(10)).unwrap();
    live.publish([("loss", 0.25)], Some(20)).unwrap();
    std::thread::sleep(Duration::from_millis(300));

    let feed = last_feed(&live);
    assert_eq!((&*feed.title, feed.dropped, feed.pictures.len()), ("a test", 0, 1));
    assert_eq!((&feed.pictures[0].frame, feed.board), (&battle.frame(), Some(battle.board())));
    assert!(feed.pictures[0].age.get() >= Duration::from_millis(300));
    let curves: Vec<_> = feed.curves.iter().map(|(it, _)| (&*it.name, it.step, it.value, &it.points[..])).collect();
    assert_eq!(
        curves,
        [("loss", 20, Some(0.25), &[[10.0, 0.5], [20.0, 0.25]][..]), ("wins", 10, Some(1.0), &[[10.0, 1.0]])]
    );
}

#[test]
fn every_viewer_ends_on_the_last_picture_of_a_burst() {
    let (live, mut battle) = (publisher(), battle_at(0));
    let viewers = [(); 2].map(|()| Subscriber::attach(live.address().into()));
    viewers.iter().for_each(|viewer| _ = feed_when(viewer, |feed| feed.link == Link::Open));
    assert_eq!(live.viewers(), 2);
    while battle.tick() < 400 && battle.step() {
        live.show(&battle);
    }
    for viewer in &viewers {
        feed_when(viewer, |feed| feed.pictures.back().is_some_and(|last| last.frame == battle.frame()));
    }
    assert_eq!(battle.hash(), battle_at(400).hash());
    drop(viewers);
    wait_until(|| live.viewers() == 0);
}

#[test]
fn a_viewer_that_never_reads_holds_up_nobody() {
    let (live, battle) = (publisher(), battle_at(300));
    let mut stuck = TcpStream::connect(live.address()).unwrap();
    stuck.write_all(b"\xff\x00 whatever a viewer says is ignored\n").unwrap();
    wait_until(|| live.viewers() == 1);
    // Each round is a megabyte of curves, and together they overfill the socket.
    let names: Vec<_> = (0..64).map(|number| format!("number {number}")).collect();
    let round = |step: u64| live.publish(names.iter().map(|name| (&**name, step as f64 / 7.0)), Some(step)).unwrap();
    (0..500).for_each(round);
    for step in 500..512 {
        round(step);
        live.show(&battle);
        std::thread::sleep(Duration::from_millis(250));
    }
    let viewer = Subscriber::attach(live.address().into());
    let feed = feed_when(&viewer, |feed| feed.curves.len() == 64);
    assert!(feed.curves.iter().all(|(curve, _)| curve.step == 511));
    live.close();
    assert_eq!(live.viewers(), 0);
}

#[test]
fn a_ninth_viewer_is_turned_away() {
    let live = publisher();
    let _eight: Vec<_> = (0..8).map(|_| TcpStream::connect(live.address()).unwrap()).collect();
    wait_until(|| live.viewers() == 8);
    assert_eq!(TcpStream::connect(live.address()).unwrap().read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_long_curve_keeps_its_whole_span_in_few_points() {
    let live = publisher();
    (1..=100_000).for_each(|call| live.publish([("double", f64::from(2 * call)), ("huge", f64::MAX)], None).unwrap());
    let feed = last_feed(&live);
    let (curve, points) = (&feed.curves[0].0, &feed.curves[0].0.points);
    // 256 values make a point, and the last has the 160 that are left.
    assert_eq!((points.len(), curve.step, curve.value), (391, 100_000, Some(200_000.0)));
    assert_eq!([points[0][0], points[390][0]].map(|step| (2.0 * step).round()), [257.0, 199_841.0]);
    assert!(points.iter().all(|[step, value]| (value - 2.0 * step).abs() < 1e-6));
    assert_eq!((feed.curves[1].0.points.len(), feed.dropped), (391, 0));
}

#[test]
fn a_value_that_is_not_finite_is_told_and_not_plotted() {
    let live = publisher();
    [1.0, f64::INFINITY, f64::NAN].into_iter().for_each(|loss| live.publish([("loss", loss)], None).unwrap());
    let curve = last_feed(&live).curves.remove(0).0;
    assert_eq!((curve.step, curve.value, curve.points), (3, None, vec![[1.0, 1.0]]));
}

#[test]
fn a_step_that_goes_back_starts_the_curve_afresh() {
    let live = publisher();
    [5, 9, 2].into_iter().for_each(|step| live.publish([("loss", 1.0)], Some(step)).unwrap());
    assert_eq!(last_feed(&live).curves[0].0.points, [[2.0, 1.0]]);
}

#[test]
fn numbers_past_a_limit_are_refused_whole() {
    let live = publisher();
    live.publish([("kept", 1.0)], None).unwrap();
    let names: Vec<_> = (0..64).map(|number| format!("n{number}")).collect();
    let fault = live.publish(names.iter().map(|name| (&**name, 0.0)).chain([("kept", 2.0)]), None).unwrap_err();
    assert_eq!(fault.to_string(), "a run has at most 64 numbers, and `n63` is one more");
    assert!(live.publish([("two\nlines", 0.0)], None).unwrap_err().to_string().contains("one line"));
    let curves = last_feed(&live).curves;
    assert_eq!((curves.len(), curves[0].0.value), (1, Some(1.0)));
}

#[test]
fn a_viewer_follows_a_run_that_is_started_again() {
    let first = publisher();
    let address = Address::from(first.address());
    let taken = Publisher::bind(&address, "").err().unwrap().to_string();
    assert!(taken.contains(&address.to_string()) && taken.contains("another port"), "{taken}");
    first.publish([("old", 1.0)], None).unwrap();
    let viewer = Subscriber::attach(address.clone());
    feed_when(&viewer, |feed| !feed.curves.is_empty());
    drop(first);
    assert_eq!(feed_when(&viewer, |feed| feed.link == Link::Ended).curves.len(), 1);

    let _second = Publisher::bind(&address, "again").unwrap();
    let feed = feed_when(&viewer, |feed| feed.title == "again");
    assert_eq!((feed.link, feed.curves.len()), (Link::Open, 0));
}
