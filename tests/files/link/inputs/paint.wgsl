@fragment fn paint() -> @location(0) vec4f { return vec4f(1); }
