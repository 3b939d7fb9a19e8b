//! The functions that JavaScript calls, given real JS values.

use gridstep_wasm::api::{contents_of, parse_map, search, solve};
use js_sys::{JSON, Reflect};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

const WORKED_EXAMPLE: &str = "2 3 1 -1\n1 -1 4 2\n1 2 3 1\n3 -1 2 1";

/// The value of a JS expression, which unlike JSON can hold NaN, a symbol or a getter.
fn js(source: &str) -> JsValue {
    js_sys::eval(&format!("({source})")).unwrap()
}

fn from_js(value: &JsValue) -> Value {
    serde_json::from_str(&String::from(JSON::stringify(value).unwrap())).unwrap()
}

fn open(text: &str) -> JsValue {
    parse_map(&text.into(), &JsValue::UNDEFINED).unwrap()
}

fn solved(map: &JsValue, options: &str) -> Value {
    from_js(&solve(map, &js(options)).unwrap())
}

/// Every step of a search, and its result.
fn stepped(map: &JsValue, options: &str) -> (Vec<Value>, Value) {
    let mut stepper = search(map, &js(options)).unwrap();
    let next = || Some(stepper.step().unwrap()).filter(|step| !step.is_null());
    let steps = std::iter::from_fn(next).map(|step| from_js(&step)).collect();
    (steps, from_js(&stepper.result().unwrap()))
}

/// The message of the `Error` that JavaScript would catch.
fn thrown<T>(result: gridstep_wasm::thrown::Throws<T>) -> String {
    let Err(error) = result else { panic!("no error") };
    JsValue::from(error).dyn_into::<js_sys::Error>().unwrap().message().into()
}

#[wasm_bindgen_test]
fn every_recipe_gives_its_path_cost_and_order() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/recipes.json")).unwrap();
    assert_eq!(cases.len(), 56);
    for case in cases {
        let (name, map) = (&case["name"], open(&case["grid"].to_string()));
        assert_eq!(from_js(&contents_of(&map).unwrap()), case["grid"], "{name}");
        let mut options = json!({ "optimal": true });
        for key in ["preset", "algorithm", "start", "goal"] {
            options[key] = case[key].clone();
        }
        let result = solved(&map, &options.to_string());
        for key in ["found", "cost", "optimalCost", "path"] {
            assert_eq!(result[key], case[key], "{key} of {name}");
        }
        let (steps, stepped_result) = stepped(&map, &options.to_string());
        let cells: Vec<Value> = steps.iter().map(|step| step["cell"].clone()).collect();
        // The case whose goal is off the map has no list, as nothing is expanded.
        assert_eq!(cells, case["expanded"].as_array().cloned().unwrap_or_default(), "{name}");
        assert_eq!(result["expansions"], steps.len(), "{name}");
        assert_eq!(stepped_result, result, "{name}");
    }
}

#[wasm_bindgen_test]
fn every_graph_formula_and_tour_comes_out_exactly() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/spaces.json")).unwrap();
    assert_eq!(cases.len(), 41);
    for case in cases {
        let (map, mut options) = (open(&case["file"].to_string()), case["options"].clone());
        options["optimal"] = true.into();
        let (steps, mut result) = stepped(&map, &options.to_string());
        assert_eq!(result, solved(&map, &options.to_string()));
        result["expanded"] = steps.iter().map(|step| step["cell"].clone()).collect();
        for key in ["found", "cost", "optimalCost", "path", "expanded"] {
            let expected = case.get(key).unwrap_or(&result[key]);
            assert_eq!(&result[key], expected, "{key} of {}", case["name"]);
        }
    }
}

#[wasm_bindgen_test]
fn ends_are_named_on_a_graph_and_may_be_several() {
    let graph = open(r#"{"directed": false, "edges": [[1, 2, 3], [2, "=1+1", 4], [1, "B", 9]]}"#);
    assert_eq!(from_js(&contents_of(&graph).unwrap())[1], json!(["2", "=1+1", 4]));
    let nearest = solved(&graph, "{ start: 1, goal: ['B', '=1+1'], moves: 8 }");
    assert_eq!(nearest["path"], json!(["1", "2", "=1+1"]));
    assert_eq!(nearest["notes"], json!(["\"moves\" has no effect on a graph."]));
    assert!(
        thrown(solve(&graph, &js("{ start: 'Z' }"))).contains("must be a node (1, 2, =1+1, B)")
    );

    let options = "{ goals: [[0, 0], [0, 5]], visit: 'all' }";
    let (steps, tour) = stepped(&open("..S..G"), options);
    assert_eq!((&tour["cost"], &steps[0]["goalsLeft"]), (&json!(7), &json!([[0, 0], [0, 5]])));
}

#[wasm_bindgen_test]
fn a_result_holds_only_what_applies() {
    let map = open(WORKED_EXAMPLE);
    assert_eq!(
        solved(&map, "{ preset: 'drone', start: [0, 0], goal: [1, 2], weight: undefined }"),
        json!({ "found": true, "cost": 7, "path": [[0, 0], [0, 1], [1, 2]], "expansions": 7 })
    );
    let walled = solved(&map, "{ start: [0, 0], goal: [1, 1] }");
    assert_eq!((&walled["found"], &walled["cost"]), (&json!(false), &Value::Null));
    assert!(walled["reason"].as_str().unwrap().contains("wall"));
    assert!(solved(&map, "undefined")["notes"][0].as_str().unwrap().contains("No start or goal"));
}

#[wasm_bindgen_test]
fn a_step_tells_what_it_changed() {
    let options =
        "{ moves: 4, heuristic: 'manhattan', order: ['S', 'E'], start: [0, 0], goal: [1, 2] }";
    let (steps, _) = stepped(&open(WORKED_EXAMPLE), options);
    assert_eq!(
        steps[0],
        json!({
            "cell": [0, 0], "g": 0, "h": 3, "f": 3, "discarded": [], "backtracked": [],
            "changes": [
                { "kind": "opened", "cell": [1, 0], "parent": [0, 0], "g": 1 },
                { "kind": "opened", "cell": [0, 1], "parent": [0, 0], "g": 3 },
            ],
        })
    );
}

#[wasm_bindgen_test]
fn bad_options_are_named_and_leave_the_module_usable() {
    let map = open(WORKED_EXAMPLE);
    for (options, message) in [
        ("{ heuristc: 'zero' }", "there is no option \"heuristc\"; the options are preset,"),
        ("{ heuristc: undefined }", "there is no option \"heuristc\""),
        ("{ heuristic: 'manhatan' }", "must be one of auto, zero, manhattan,"),
        ("{ algorithm: ['bfs'] }", "\"algorithm\" must be one of"),
        ("{ algorithm: Symbol('bfs') }", "\"algorithm\" must be one of"),
        ("{ moves: 6 }", "\"moves\" must be one of 4, 8"),
        ("{ weight: NaN }", "\"weight\" must be a number from 0 to 1000000, not \"NaN\""),
        ("{ weight: -1 }", "\"weight\" must be a number"),
        ("{ weight: Infinity }", "\"weight\" must be a number"),
        ("{ countStart: 1 }", "\"countStart\" must be true or false"),
        ("{ countStart: '' }", "\"countStart\" must be true or false"),
        ("{ optimal: 1 }", "\"optimal\" must be true or false"),
        ("{ order: ['N', 2] }", "\"order\" must be compass points"),
        ("{ start: [0.5, 0] }", "\"start\" must be [row, col], as whole numbers, not [0.5, 0]"),
        ("{ start: [0, NaN] }", "not [0, NaN]"),
        ("{ start: [2 ** 32, 0] }", "not [4294967296, 0]"),
        ("{ start: ['0', '0'] }", "not ['0', '0']"),
        ("{ goal: [0, 0, 0] }", "\"goal\" must be [row, col]"),
        ("{ goal: { row: 0, col: 0 } }", "not an object"),
        ("{ start: [4, 0] }", "outside"),
        ("{ start: [-1, 0] }", "outside"),
        ("{ start: [1, 1] }", "wall"),
        ("{ get start() { throw 1 } }", "reading \"start\" threw"),
        ("'drone'", "the options must be a plain object, not 'drone'"),
        ("new Map()", "the options must be a plain object"),
    ] {
        for said in [thrown(solve(&map, &js(options))), thrown(search(&map, &js(options)))] {
            assert!(said.contains(message), "{options}: {said}");
        }
        assert_eq!(solved(&map, "{ start: [0, 0], goal: [1, 2] }")["cost"], 7);
    }
}

#[wasm_bindgen_test]
fn only_a_parsed_map_can_be_searched() {
    for map in ["undefined", "null", "7", "'1 1'", "[[1, 1]]", "{ rows: 1, cols: 2 }"] {
        let said = thrown(solve(&js(map), &JsValue::UNDEFINED));
        assert!(said.starts_with("the map must be what parseMap returned"), "{map}: {said}");
    }
}

#[wasm_bindgen_test]
fn a_file_is_text_or_bytes() {
    let bytes = "new TextEncoder().encode('2 3')";
    let part = "new TextEncoder().encode('9 2 3 9').subarray(2, 5)";
    for file in ["'2 3'", bytes, &format!("{bytes}.buffer"), part] {
        let map = parse_map(&js(file), &JsValue::NULL).unwrap();
        assert_eq!(from_js(&contents_of(&map).unwrap()), json!([[2, 3]]), "{file}");
    }
    for file in ["undefined", "7", "{}", "new Float64Array(2)", "new Blob(['2 3'])"] {
        let said = thrown(parse_map(&js(file), &JsValue::NULL));
        assert!(said.starts_with("a map file must be a string"), "{file}: {said}");
    }
    assert!(thrown(parse_map(&"2 3".into(), &js("{ wal: 1 }"))).contains("no option \"wal\""));
    assert!(thrown(parse_map(&"2 3".into(), &js("{ wall: true }"))).contains("\"wall\" must be"));
}

#[wasm_bindgen_test]
fn a_fault_in_a_file_carries_its_place() {
    let file = "type octile\nheight 2\nwidth 2\nmap\n..\n.?\n";
    let error = JsValue::from(parse_map(&file.into(), &JsValue::NULL).unwrap_err());
    let field = |name: &str| Reflect::get(&error, &name.into()).unwrap().as_f64();
    assert_eq!((field("line"), field("column")), (Some(6.0), Some(2.0)));
}

#[wasm_bindgen_test]
fn a_map_that_was_dropped_from_memory_is_read_again_the_same_way() {
    let bytes = js_sys::Uint8Array::from(&b"2 3 4\n5 3 6"[..]);
    let map = parse_map(&bytes, &js("{ wall: 3 }")).unwrap();
    bytes.fill(0, 0, bytes.length());
    for _ in 0..2000 {
        open("1 1");
    }
    assert_eq!(from_js(&contents_of(&map).unwrap()), json!([[2, -1, 4], [5, -1, 6]]));
}
