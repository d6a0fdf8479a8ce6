// Tells how far its magnet reaches, and how hard it pulls there.

fn OnStart() {
    let reach = this.entity.GetAttachment("MAGNET").reach;
    let pull = native.PullAt(this.entity.worldPosition + vec3(0, reach, 0));
    print(`${this.entity.name} pulls at ${-pull.y} m/s, up to ${reach} m away`);
}
