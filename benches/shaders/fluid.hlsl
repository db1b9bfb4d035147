// One step of a particle fluid: pressure, viscosity and cohesion from the neighbours in a hashed grid.

struct Particle {
    float3 position;
    float density;
    float3 velocity;
    float pressure;
};

cbuffer Settings : register(b0) {
    float3 gravity;
    float timeStep;
    float3 bounds;
    float reach;
    float4 obstacle;
    float viscosity;
    float cohesion;
    uint particleCount;
    uint cellMask;
};

StructuredBuffer<Particle> before : register(t0);
StructuredBuffer<uint2> cells : register(t1);
RWStructuredBuffer<Particle> after : register(u0);
RWBuffer<float> fastest : register(u1);

uint cellOf(int3 place) {
    uint3 mixed = uint3(place) * uint3(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u);
    return (mixed.x ^ mixed.y ^ mixed.z) & cellMask;
}

float3 pull(Particle self, Particle other) {
    float3 offset = other.position - self.position;
    float apart = length(offset);
    if (apart >= reach || apart == 0)
        return 0;
    float gap = reach - apart;
    float scale = 45 / (3.14159265f * pow(reach, 6.0f) * other.density);
    float3 push = offset / apart * (self.pressure + other.pressure) * 0.5f * gap * gap;
    float3 drag = (other.velocity - self.velocity) * viscosity * gap;
    return (drag - push + offset * cohesion * gap * gap * gap) * scale;
}

void collide(inout Particle particle) {
    float3 away = particle.position - obstacle.xyz;
    if (dot(away, away) < obstacle.w * obstacle.w) {
        float3 normal = normalize(away);
        particle.position = obstacle.xyz + normal * obstacle.w;
        particle.velocity -= normal * 1.5f * min(dot(particle.velocity, normal), 0.0f);
    }
    float3 inside = clamp(particle.position, -bounds, bounds);
    particle.velocity *= 1 - 1.4f * step((float3)1e-6f, abs(inside - particle.position));
    particle.position = inside;
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    if (id.x >= particleCount)
        return;
    Particle self = before[id.x];
    int3 home = int3(floor(self.position / reach));
    float3 force = 0;
    for (int near = 0; near < 27; near++) {
        uint2 range = cells[cellOf(home + int3(near % 3, near / 3 % 3, near / 9) - 1)];
        for (uint other = range.x; other < range.y; other++)
            force += pull(self, before[other]);
    }
    self.velocity += (force / self.density + gravity) * timeStep;
    self.position += self.velocity * timeStep;
    collide(self);
    after[id.x] = self;

    float speed = WaveActiveMax(length(self.velocity));
    if (WaveIsFirstLane())
        fastest[id.x / WaveGetLaneCount()] = speed;
}
