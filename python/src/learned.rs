//! What the learner needs of the native bot: its inputs, its file, and its opinions to check them by.

use std::collections::HashMap;

use crowntick::prelude::*;
use crowntick_bots::learned::{Network, PACE, WEIGHT_ONE, pack, sight_of};
use crowntick_observe::actions::BUTTONS;
use crowntick_observe::sight::{CARD, KEYS, LANE, ONE, STATE, Sight, THING, ZONES};
use crowntick_observe::{Observations, Version};
use crowntick_royale::HAND_SIZE;
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::arguments::{self, raise};
use crate::arrays::shaped;
use crate::battle::PyBattle;

/// The figures that the network's twin in PyTorch must share.
pub fn layout(py: Python) -> PyResult<Bound<PyDict>> {
    let layout = PyDict::new(py);
    let widths = [("state", STATE), ("lane", LANE), ("card", CARD), ("thing", THING), ("zones", ZONES)];
    for (name, figure) in widths.into_iter().chain([("one", ONE as usize), ("pace", PACE as usize)]) {
        layout.set_item(name, figure)?;
    }
    layout.set_item("keys", KEYS).map(|()| layout)
}

/// What the network is given, for some rows of a batch of observations. The things of all rows are in one list.
#[pyfunction]
pub fn sights<'py>(observations: &Bound<'py, PyAny>, rows: PyReadonlyArray1<i64>) -> PyResult<Bound<'py, PyDict>> {
    let (py, blank) = (observations.py(), Observations::<f32>::new(Version::Two, 0));
    let shapes: HashMap<_, _> = blank.into_arrays().map(|array| (array.key, array.shape)).collect();
    let arrays = KEYS.iter().map(|key| {
        let needed = |_| raise(format!("this policy needs observation_version=2, which has `{key}`"));
        let array: PyReadonlyArrayDyn<f32> = observations.get_item(key).map_err(needed)?.extract()?;
        let fits = array.shape().get(1..) == Some(shapes[key]);
        if fits { Ok(array) } else { Err(raise(format!("`{key}` has the wrong shape, {:?}", array.shape()))) }
    });
    let arrays = arrays.collect::<PyResult<Vec<_>>>()?;
    let tables = arrays.iter().zip(KEYS).map(|(array, key)| Ok((array.as_slice()?, shapes[key].iter().product())));
    let tables = tables.collect::<PyResult<Vec<(&[f32], usize)>>>()?;
    let count = tables.iter().map(|(values, width)| values.len() / width).min().unwrap_or(0);
    let sight = |&row: &i64| {
        let row = arguments::within("row", row.into(), 0..=count.saturating_sub(1))?;
        Ok(Sight::of(std::array::from_fn(|key| &tables[key].0[row * tables[key].1..][..tables[key].1])))
    };
    let sights = rows.as_array().iter().map(sight).collect::<PyResult<Vec<_>>>()?;
    let things = || sights.iter().flat_map(|sight| &sight.things);
    let (rows, listed) = (sights.len(), things().count());
    let of_sights = |part: fn(&Sight) -> &[i16]| Vec::from_iter(sights.iter().map(part)).concat();
    let holders = sights.iter().flat_map(|it| it.holders).map(|holder| holder.map_or(-1, |it| it as i16));
    let dict = PyDict::new(py);
    for (key, shape, values) in [
        ("state", vec![rows, STATE], of_sights(|it| &it.state)),
        ("lanes", vec![rows, 2, LANE], of_sights(|it| it.lanes.as_flattened())),
        ("cards", vec![rows, HAND_SIZE, CARD], of_sights(|it| it.cards.as_flattened())),
        ("holders", vec![rows, BUTTONS], holders.collect()),
        ("counts", vec![rows], sights.iter().map(|it| it.things.len() as i16).collect()),
        ("things", vec![listed, THING], Vec::from_iter(things().map(|it| it.figures)).into_flattened()),
        ("tiles", vec![listed], things().map(|it| it.tile as i16).collect()),
        ("zones", vec![listed], things().map(|it| it.zone as i16).collect()),
    ] {
        dict.set_item(key, shaped(py, shape, values))?;
    }
    Ok(dict)
}

/// The bytes of a bot file, from each layer's weights and biases.
#[pyfunction]
pub fn pack_bot<'py>(
    py: Python<'py>,
    widths: [usize; 4],
    layers: HashMap<String, (PyReadonlyArray2<f32>, PyReadonlyArray1<f32>)>,
) -> PyResult<Bound<'py, PyBytes>> {
    let packed = pack(widths, |name, outputs, inputs| {
        let fitting = layers.get(name).filter(|it| it.0.shape() == [outputs, inputs] && it.1.len() == outputs);
        let (weights, biases) = fitting.ok_or_else(|| Fault::new(format!("the layer `{name}` has the wrong shape")))?;
        let (weights, biases) = (weights.as_array(), biases.as_array());
        let rows = weights.rows().into_iter().zip(biases);
        let numbers = rows.flat_map(|(row, bias)| row.into_iter().map(|it| (it, WEIGHT_ONE)).chain([(bias, ONE)]));
        let too_large =
            |number| Fault::new(format!("the layer `{name}` holds {number}, which is too large for 16 bits"));
        numbers.map(|(it, one)| i16::try_from((it * one as f32).round() as i32).map_err(|_| too_large(it))).collect()
    });
    Ok(PyBytes::new(py, &packed.map_err(raise)?))
}

/// A bot file's logits for a side: of each choice, of each tile for each slot, and half that of winning.
#[pyfunction]
pub fn opinion(bot: &[u8], battle: &PyBattle, team: &str) -> PyResult<(Vec<f32>, Vec<Vec<f32>>, f32)> {
    let (network, battle) = (Network::unpack(bot).map_err(raise)?, battle.inner());
    let sight = sight_of(battle.world(), battle.engine().library(), arguments::team(team)?);
    let (thought, real) = (network.think(&sight), |logit: i32| logit as f32 / ONE as f32);
    let tiles = (0..HAND_SIZE).map(|slot| thought.tiles(slot).map(real).to_vec());
    Ok((thought.choices().map(real).to_vec(), tiles.collect(), real(thought.lead())))
}
