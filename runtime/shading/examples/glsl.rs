//! Prints what the graphs named on the command line compile to, as JSON, one a line.
//! `tests/babylon/materials.mjs` draws that beside Babylon's own picture.

use std::path::Path;

use moonlet_level::{AssetPath, Data, Files};
use moonlet_shading::{GraphTexture, NodeMaterial};
use serde_json::{Value, json};

fn main() -> Result<(), String> {
    let (files, manifest) = (Files::folder(Path::new(".")), AssetPath::new("level.scene.json")?);
    for file in std::env::args().skip(1) {
        let (row, mut problems) = (Data::record([("file", Data::Text(file.into()))]), Vec::new());
        let compiled = NodeMaterial::load(&row, &files, &manifest, &mut problems).map(|material| {
            json!({
                "fragment": material.fragment,
                "vertex": material.vertex,
                "values": Vec::from_iter(material.inputs.iter().flat_map(|input| input.value)),
                "textures": Vec::from_iter(material.textures.iter().map(texture)),
                "blends": material.blends,
            })
        });
        problems.iter().for_each(|problem| eprintln!("{problem}"));
        println!("{}", json!(compiled));
    }
    Ok(())
}

fn texture(texture: &GraphTexture) -> Value {
    let image = texture.image.as_ref().and_then(|image| image.decode().ok());
    let (size, pixels) = image.map_or(((1, 1), vec![255; 4]), |image| (image.dimensions(), image.into_raw()));
    let wrap = texture.wrap.map(|wrap| format!("{wrap:?}"));
    json!({ "size": size, "pixels": pixels, "wrap": wrap, "filter": format!("{:?}", texture.filter) })
}
