uint Seed();
static uint next = 10 * Seed();
export uint Ticket() { return next++; }
