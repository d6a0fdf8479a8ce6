//! Timers, waits and tweens. A frame is 1/60 s, which gives every expected frame number.

use crate::support::assert_near;
use crate::{expect, one_cube, play_lua, play_rhai, twin};

#[test]
fn timers_fire_on_the_exact_frame_and_can_be_cancelled() {
    let script = twin(
        "A",
        r#"function S:OnStart()
            self:After(1, "Once")
            self.beat = self:Every(0.25, function() print(`beat {time.frame}`) end)
            self:After(0.6, function() self.beat:Cancel() print(self.beat.pending) end)
        end
        function S:Once() print(`once {time.frame}`) end"#,
        r#"fn OnStart() {
            this.After(1, "Once");
            this.beat = this.Every(0.25, || print(`beat ${time.frame}`));
            this.After(0.6, || { this.beat.Cancel(); print(this.beat.pending); });
        }
        fn Once() { print(`once ${time.frame}`); }"#,
    );
    expect(one_cube(), 120, &[script], &["beat 15", "beat 30", "false", "once 60"]);
}

#[test]
fn a_pause_stops_all_but_unscaled_timers() {
    let script = twin(
        "A",
        r#"function S:OnStart()
            time.scale = 0
            self:After(0.1, function() print(`scaled {time.frame}`) end)
            self:After(0.5, function() print(`unscaled {time.frame}`) time.scale = 2 end, { unscaled = true })
        end"#,
        r#"fn OnStart() {
            time.scale = 0;
            this.After(0.1, || print(`scaled ${time.frame}`));
            this.After(0.5, || { print(`unscaled ${time.frame}`); time.scale = 2; }, #{ unscaled: true });
        }"#,
    );
    expect(one_cube(), 60, &[script], &["unscaled 30", "scaled 33"]);
}

#[test]
fn tweens_follow_their_curves_and_end_on_the_goal() {
    let script = || {
        twin(
            "A",
            r#"S.level = 0
            function S:OnStart()
                self:Tween(self.entity, "position", vec3(8, 0, 0), 1, { ease = "inQuad", onDone = "Done" })
                self:Tween(self.entity, "rotation", quat.FromAxisAngle(vec3.up, math.pi / 2), 1)
                self:Tween(self, "level", 99, 1)
                self:Tween(self, "level", 10, 1)
            end
            function S:Done() print(time.frame) end"#,
            r#"let level = 0.0;
            fn OnStart() {
                this.Tween(this.entity, "position", vec3(8, 0, 0), 1, #{ ease: "inQuad", onDone: "Done" });
                this.Tween(this.entity, "rotation", quat.FromAxisAngle(vec3.up, math.pi / 2), 1);
                this.Tween(this, "level", 99, 1);
                this.Tween(this, "level", 10, 1);
            }
            fn Done() { print(time.frame); }"#,
        )
    };
    for (frames, lines, x, degrees, level) in [(30, &[][..], 2.0, 45.0, 5.0), (90, &["60"], 8.0, 90.0, 10.0)]
    {
        for outcome in expect(one_cube(), frames, &[script()], lines) {
            let (cube, half) = (outcome.entity("Cube"), f64::to_radians(degrees / 2.0));
            assert_near(&cube["position"], &[x, 0.0, 0.0], 1e-5);
            assert_near(&cube["rotation"], &[0.0, half.sin(), 0.0, half.cos()], 1e-5);
            assert!((cube["scripts"][0]["vars"]["level"].as_f64().unwrap() - level).abs() < 1e-9);
        }
    }
}

#[test]
fn wait_pauses_one_hook_and_lets_its_mail_in() {
    let script = r#"
        function S:OnStart()
            self.entity:SendMessage("note")
            print("before")
            self:Wait(0.5)
            print(`after {time.frame}`)
            print(pcall(function() self:Wait() return time.frame end))
        end
        function S:OnMessage(message) print(message) end
        function S:OnUpdate()
            if time.frame == 1 then coroutine.wrap(function() self:Wait(0.1) print(`own {time.frame}`) end)() end
        end"#;
    play_lua(40, script).clean().prints(&["before", "note", "own 7", "after 30", "true\t31"]);
}

#[test]
fn wait_is_refused_where_it_cannot_work() {
    for hook in ["OnUpdate", "OnFixedUpdate", "OnLateUpdate", "OnDestroy"] {
        let outcome = play_lua(3, &format!("function S:{hook}() self:Wait(1) end"));
        outcome.exits(1).reports(1).says(&[&format!("scripts/A.lua:1: Wait cannot be used in {hook}")]);
    }
    play_lua(0, "function S:OnStart() coroutine.yield() end").exits(1).says(&["A.lua:1", "self:Wait"]);
    play_rhai(0, "fn OnStart() { this.Wait(1); }").exits(1).says(&["only Lua has Wait", "this.After"]);
}

#[test]
fn a_fault_after_a_wait_names_its_hook() {
    let outcome = play_lua(5, "function S:OnStart() self:Wait()\nerror('late') end");
    outcome.exits(1).says(&["scripts/A.lua:2: late", "in OnStart, on \"Cube\""]);
}
