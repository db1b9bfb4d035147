float twice(float x) { return 2 * x; }
float broken() : SV_Target { return missing; }
