//! The built-in picture: a lake at sunset, with something to tell every tile by.

use image::{Rgb, RgbImage};

use super::canvas::mix;

const WIDTH: u32 = 600;
const HEIGHT: u32 = 480;
const SHORE: f32 = 318.0;
const SUN: (f32, f32) = (395.0, 196.0);

pub fn paint() -> RgbImage {
    RgbImage::from_fn(WIDTH, HEIGHT, |x, y| {
        let (x, y) = (x as f32, y as f32);
        let distance = if y < SHORE { land(x, y) } else { lake(x, y) };
        let [_, red, green, blue] = spruces(x, y, boat(x, y, distance)).to_be_bytes();
        Rgb([red, green, blue])
    })
}

/// Lays `colour` over `under` where `depth`, the distance inside a shape's edge, is positive.
fn shape(under: u32, colour: u32, depth: f32) -> u32 {
    mix(under, colour, (depth + 0.5).clamp(0.0, 1.0))
}

fn gradient(stops: &[u32], position: f32) -> u32 {
    let position = position.clamp(0.0, 0.999) * (stops.len() - 1) as f32;
    mix(
        stops[position as usize],
        stops[position as usize + 1],
        position.fract(),
    )
}

fn sky(x: f32, y: f32) -> u32 {
    let from_sun = (x - SUN.0).hypot(y - SUN.1);
    let bands = [0xffe29a, 0xffb069, 0xf47c6c, 0xc2548a, 0x6d4296, 0x2f2f78];
    let ring = (from_sun / 44.0).floor() * 44.0;
    let mut colour = gradient(&bands, (from_sun + ring) / 2.0 / 430.0);
    colour = shape(colour, 0xfff8dc, 43.0 - from_sun);

    let crescent = f32::min(
        24.0 - (x - 62.0).hypot(y - 56.0),
        (x - 51.0).hypot(y - 49.0) - 22.0,
    );
    colour = shape(colour, 0xfdf3d0, crescent);
    for (left, right, middle) in [
        (150.0, 275.0, 62.0),
        (190.0, 320.0, 76.0),
        (470.0, 575.0, 112.0),
        (505.0, 620.0, 126.0),
    ] {
        let depth = 9.0 - (x - x.clamp(left, right)).hypot(y - middle);
        colour = shape(colour, mix(colour, 0xffe9dc, 0.55), depth);
    }
    for (bird_x, bird_y) in [(425.0, 48.0), (452.0, 66.0), (540.0, 38.0), (285.0, 140.0)] {
        let out = f32::abs(x - bird_x);
        let wing = bird_y - 5.0 * (out / 5.0).sin();
        colour = shape(
            colour,
            0x3a2550,
            f32::min(1.3 - (y - wing).abs(), 12.0 - out),
        );
    }
    colour
}

fn land(x: f32, y: f32) -> u32 {
    let peak = |at: f32, top: f32, slope: f32| top + slope * (x - at).abs();
    let rough = 3.0 * (x / 9.0).sin() + 4.0 * (x / 23.0).sin();
    let mountains = peak(135.0, 128.0, 0.72)
        .min(peak(262.0, 186.0, 0.6))
        .min(peak(560.0, 178.0, 0.5));
    let rock = gradient(&[0x5b3f8c, 0xc96f8e], (y - 130.0) / 190.0);
    let snow = shape(rock, 0xfbe3ea, 172.0 + 6.0 * (x / 6.0).sin() - y);
    let mut colour = shape(sky(x, y), snow, y - mountains - rough * 0.6);
    colour = shape(colour, 0x54407f, y - 266.0 - 17.0 * (x / 62.0 + 0.6).sin());
    colour = shape(colour, 0x2c3560, y - 298.0 - 9.0 * (x / 47.0 + 3.0).sin());

    let from_cabin = (x - 198.0).abs();
    colour = shape(colour, 0xc8413b, f32::min(20.0 - from_cabin, y - 292.0));
    colour = shape(
        colour,
        0x1d1f3d,
        f32::min(y - 276.0 - 0.7 * from_cabin, 294.0 - y),
    );
    shape(
        colour,
        0xffe08a,
        5.0 - f32::max((x - 204.0).abs(), (y - 304.0).abs()),
    )
}

fn lake(x: f32, y: f32) -> u32 {
    let near = y - SHORE;
    let ripple = (y / 2.1).sin() * (1.0 + near / 16.0);
    let water = gradient(&[0x5a6fc0, 0x2a3f8f], near / 160.0);
    mix(
        land(x + ripple, SHORE - 1.0 - near * 1.15),
        water,
        0.12 + near / 520.0,
    )
}

fn boat(x: f32, y: f32, mut colour: u32) -> u32 {
    let (x, y) = (x - 300.0, y - 425.0);
    let sail = |out: f32, height: f32, width: f32| {
        (out - 1.5)
            .min(-4.0 - y)
            .min((y + height) * width / height - out)
    };
    colour = shape(colour, 0xfff6e6, sail(x, 84.0, 44.0));
    colour = shape(colour, 0xffc857, sail(-x, 66.0, 32.0));
    shape(colour, 0xb5352f, y.min(14.0 - y).min(46.0 - y - x.abs()))
}

fn spruces(x: f32, y: f32, mut colour: u32) -> u32 {
    const DARK: u32 = 0x0f2a33;
    for (trunk, top) in [(34.0, 236.0), (88.0, 322.0), (572.0, 300.0), (528.0, 372.0)] {
        let down: f32 = y - top;
        let reach = down * 0.17 + down.rem_euclid(22.0) * 0.5;
        colour = shape(colour, DARK, f32::min(reach - f32::abs(x - trunk), down));
    }
    let bank = f32::min(440.0 + x * x / 800.0, 452.0 + (x - 600.0).powi(2) / 700.0);
    shape(colour, DARK, y - bank)
}
