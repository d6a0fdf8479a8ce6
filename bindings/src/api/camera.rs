//! `entity.camera`.

use glam::{DVec3, Vec2, Vec3};
use moonlet_level::{Camera, Lens};
use moonlet_sim::{Entity, Fault, Value, Viewpoint};

use crate::declaration::{
    Api, CameraOf, Context, Finite, IntoScript, Kind, Point, Positive, Precise, Type, bad_argument,
};

pub(super) fn declare(api: &mut Api) {
    api.declare(
        Kind::Camera,
        "A lens that looks along its entity's −Z. Pixels count from the window's top left corner.",
    )
    .property("entity", "Whose camera it is.", |CameraOf(entity)| entity)
    .property(
        "fov",
        "The vertical field of view, or nil if it is orthographic. Writing it makes it perspective.",
        |cx: &Context, CameraOf(entity)| {
            viewpoint(cx, entity)
                .map(|it| if let Lens::Perspective { fov } = it.camera.lens { Some(fov) } else { None })
        },
    )
    .writable(|cx: &Context, CameraOf(entity), Positive(fov)| {
        if fov >= std::f32::consts::PI {
            let hint = "angles are in radians: math.rad turns degrees into them".to_owned();
            return Err(Box::new(
                bad_argument(format!("fov must be less than π, not {fov}")).with_hint(hint),
            ));
        }
        edit(cx, entity, |camera| camera.lens = Lens::Perspective { fov })
    })
    .property(
        "orthographicHeight",
        "The picture's height in metres, or nil if it is perspective. Writing it makes it orthographic.",
        |cx: &Context, CameraOf(entity)| {
            viewpoint(cx, entity).map(|it| {
                if let Lens::Orthographic { half_height } = it.camera.lens {
                    Some(2.0 * half_height)
                } else {
                    None
                }
            })
        },
    )
    .writable(|cx: &Context, CameraOf(entity), Positive(height)| {
        edit(cx, entity, |it| it.lens = Lens::Orthographic { half_height: height / 2.0 })
    })
    .property("near", "Nothing nearer is drawn.", |cx: &Context, CameraOf(entity)| {
        viewpoint(cx, entity).map(|it| it.camera.near)
    })
    .writable(|cx: &Context, CameraOf(entity), Positive(near)| edit(cx, entity, |camera| camera.near = near))
    .property("far", "Nothing farther is drawn.", |cx: &Context, CameraOf(entity)| {
        viewpoint(cx, entity).map(|it| it.camera.far)
    })
    .writable(|cx: &Context, CameraOf(entity), Positive(far)| edit(cx, entity, |camera| camera.far = far))
    .property(
        "layerMask",
        "It sees the meshes that share one of these 32 bits.",
        |cx: &Context, CameraOf(entity)| viewpoint(cx, entity).map(|it| i64::from(it.camera.layer_mask)),
    )
    .writable(|cx: &Context, CameraOf(entity), mask: i64| {
        let mask = u32::try_from(mask)
            .map_err(|_| bad_argument(format!("a mask has 32 bits, so it cannot be {mask}")))?;
        edit(cx, entity, |camera| camera.layer_mask = mask)
    })
    .property(
        "overlay",
        "Whether it draws what it sees over the active camera's picture.",
        |cx: &Context, CameraOf(entity)| viewpoint(cx, entity).map(|it| it.camera.is_overlay),
    )
    .writable(|cx: &Context, CameraOf(entity), is_overlay: bool| {
        edit(cx, entity, |it| it.is_overlay = is_overlay)
    })
    .method(
        "WorldToScreen(point)",
        "The pixel that shows a point, or nil if that is behind it.",
        |cx: &Context, CameraOf(entity), Point(point)| {
            viewpoint(cx, entity).map(|it| it.world_to_screen(point, cx.input().devices.window_size))
        },
    )
    .method(
        "ScreenToRay(pixel)",
        "The ray that a pixel shows.",
        |cx: &Context, CameraOf(entity), Finite(pixel)| ray(cx, entity, pixel),
    );
}

fn viewpoint(cx: &Context, entity: Entity) -> Result<Viewpoint, Fault> {
    cx.world().info(entity)?;
    Viewpoint::of(&cx.world(), entity)
        .ok_or_else(|| bad_argument("this camera is nowhere: its transform has overflowed"))
}

fn edit(cx: &Context, entity: Entity, change: impl FnOnce(&mut Camera)) -> Result<(), Fault> {
    let mut camera = viewpoint(cx, entity)?.camera;
    change(&mut camera);
    cx.world_mut()
        .set_camera(entity, Camera::new(camera.lens, camera.near, camera.far).with_layers_of(camera))
}

pub(super) fn ray(cx: &Context, camera: Entity, pixel: Vec2) -> Result<Ray, Fault> {
    Ok(Ray(viewpoint(cx, camera)?.screen_to_ray(pixel, cx.input().devices.window_size)))
}

/// An origin and a direction.
pub(super) struct Ray((DVec3, Vec3));

impl IntoScript for Ray {
    fn script_type() -> Type {
        let vectors = ["origin", "direction"].map(|key| (key, Type::Object(Kind::Vec3), ""));
        Type::Record(vectors.into_iter().chain([("preciseOrigin", Precise::script_type(), "")]).collect())
    }

    fn into_value(self) -> Result<Value, Fault> {
        let Self((origin, direction)) = self;
        Ok(Value::record([
            ("origin", Value::Vec3(origin.as_vec3())),
            ("direction", Value::Vec3(direction)),
            ("preciseOrigin", Precise(origin).into_value()?),
        ]))
    }
}
