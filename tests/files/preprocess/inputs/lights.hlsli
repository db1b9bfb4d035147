#pragma once
#include "registers.hlsli"
#define LIGHT(name, slot) Texture2D name : REGISTER(t, slot)
