//! The order of hooks, and activity.

use serde_json::json;

use crate::support::{assert_near, scripted};
use crate::{expect, one_cube, twin};

#[test]
fn hooks_run_in_the_order_of_the_frame() {
    let script = twin(
        "A",
        r#"local function say(what) print(`{time.frame} {what}`) end
        function S:OnStart()
            say("start")
            self:After(0, function() say("timer") end)
            level:AddUpdater(function(dt) say("updater") end)
        end
        function S:OnPostReady() say("ready") end
        function S:OnUpdate(dt) say("update") end
        function S:OnFixedUpdate(dt) say("fixed") end
        function S:OnLateUpdate(dt) say("late") end
        function S:OnDestroy() say("destroy") end"#,
        r#"fn say(what) { print(`${time.frame} ${what}`); }
        fn OnStart() { say("start"); this.After(0, || say("timer")); level.AddUpdater(|dt| say("updater")); }
        fn OnPostReady() { say("ready"); }
        fn OnUpdate(dt) { say("update"); }
        fn OnFixedUpdate() { say("fixed"); }
        fn OnLateUpdate(dt) { say("late"); }
        fn OnDestroy() { say("destroy"); }"#,
    );
    let lines = ["0 start", "0 ready", "1 timer", "1 update", "1 fixed", "1 late", "1 updater", "1 destroy"];
    expect(one_cube(), 1, &[script], &lines);
}

#[test]
fn every_start_comes_before_any_post_ready() {
    let script = twin(
        "A",
        r#"function S:OnStart() print("start") end function S:OnPostReady() print("ready") end"#,
        r#"fn OnStart() { print("start"); } fn OnPostReady() { print("ready"); }"#,
    );
    expect(
        json!([scripted("One", "A"), scripted("Two", "A")]),
        0,
        &[script],
        &["start", "start", "ready", "ready"],
    );
}

#[test]
fn an_inactive_subtree_stops_updating_hearing_and_timing() {
    let main = twin(
        "main",
        r#"function S:OnUpdate()
            if time.frame == 2 then level:ByName("Root").active = false end
            if time.frame == 4 then level:ByName("Child"):SendMessage("lost") end
            if time.frame == 10 then level:ByName("Root").active = true end
        end"#,
        r#"fn OnUpdate(dt) {
            let root = level.ByName("Root");
            if time.frame == 2 { root.active = false; }
            if time.frame == 4 { level.ByName("Child").SendMessage("lost"); }
            if time.frame == 10 { root.active = true; }
        }"#,
    );
    let child = twin(
        "A",
        r#"S.updates = 0
        function S:OnStart() self:After(4 / 60, "Ring") end
        function S:OnUpdate() self.updates += 1 end
        function S:OnMessage(message) print(message) end
        function S:OnDisable() print(`off {self.entity.active} {self.entity.activeInHierarchy}`) end
        function S:OnEnable() print(`on {time.frame}`) end
        function S:Ring() print(`ring {time.frame} after {self.updates}`) end"#,
        r#"let updates = 0;
        fn OnStart() { this.After(4.0 / 60.0, "Ring"); }
        fn OnUpdate(dt) { this.updates += 1; }
        fn OnMessage(message) { print(message); }
        fn OnDisable() { print(`off ${this.entity.active} ${this.entity.activeInHierarchy}`); }
        fn OnEnable() { print(`on ${time.frame}`); }
        fn Ring() { print(`ring ${time.frame} after ${this.updates}`); }"#,
    );
    let mut entities = json!([{"name": "Root"}, scripted("Child", "A")]);
    entities[1]["parent"] = json!("Root");
    expect(entities, 12, &[main, child], &["off true false", "on 10", "ring 12 after 3"]);
}

#[test]
fn a_behavior_may_destroy_itself_and_go_on() {
    let script = twin(
        "A",
        r#"S.last = "words"
        function S:OnUpdate()
            self.entity:Destroy()
            print(`{self.last} {self.entity.valid} {self.entity.name}`)
        end
        function S:OnDestroy() print(`destroy {self.entity.valid}`) self.entity:Destroy() end"#,
        r#"let last = "words";
        fn OnUpdate(dt) { this.entity.Destroy(); print(`${this.last} ${this.entity.valid} ${this.entity.name}`); }
        fn OnDestroy() { print(`destroy ${this.entity.valid}`); this.entity.Destroy(); }"#,
    );
    for outcome in expect(one_cube(), 3, &[script], &["destroy true", "words false Cube"]) {
        assert!(outcome.entities("Cube").is_empty());
    }
}

#[test]
fn at_half_speed_a_fixed_step_is_drawn_half_way() {
    let script = twin(
        "A",
        r#"function S:OnStart() time.scale = 0.5 self.drawn = {} end
        function S:OnFixedUpdate() self.entity:Translate(vec3(1, 0, 0)) end
        function S:OnLateUpdate() table.insert(self.drawn, self.entity.drawnPosition.x) end"#,
        r#"fn OnStart() { time.scale = 0.5; this.drawn = []; }
        fn OnFixedUpdate(dt) { this.entity.Translate(vec3(1, 0, 0)); }
        fn OnLateUpdate(dt) { this.drawn.push(this.entity.drawnPosition.x); }"#,
    );
    for outcome in expect(one_cube(), 6, &[script], &[]) {
        let cube = outcome.entity("Cube");
        assert_near(&cube["scripts"][0]["vars"]["drawn"], &[0.0, 0.0, 0.5, 1.0, 1.5, 2.0], 1e-5);
        assert_near(&cube["position"], &[3.0, 0.0, 0.0], 1e-9);
    }
}
