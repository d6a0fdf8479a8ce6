// What a node material's code may read in either stage. assets/graph.rs fills the block.

#define graphView graph.view
#define graphProjection graph.projection
#define graphCamera graph.origin.xyz
#define graphTime graph.times.x
#define graphRealTime graph.times.y
#define graphDeltaTime graph.times.z
#define graphScreenSize graph.screen.xy

#ifdef VERTEX_STAGE
out vec3 graphPosition;
out vec3 graphNormal;
out vec4 graphTangent;
flat out mat3x4 graphRows;
#define graphUvs vertexUvs
#define graphTint vertexColor
vec3 graphMoved();
#else
in vec3 graphPosition;
in vec3 graphNormal;
in vec4 graphTangent;
flat in mat3x4 graphRows;
#define graphUvs uvs
#define graphTint tint
vec4 graphColor();
#endif

#define graphWorld transpose(mat4(graphRows[0], graphRows[1], graphRows[2], vec4(0.0, 0.0, 0.0, 1.0)))
