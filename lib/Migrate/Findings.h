// Keeps the pointers that a finding is about raw, so that a type never enshrines a mistake.

#ifndef MEMSPACE_MIGRATE_FINDINGS_H
#define MEMSPACE_MIGRATE_FINDINGS_H

#include "Finding/Finding.h"
#include "Migrate/Typing.h"

namespace memspace::migrate {

void blockFinding(const Finding &Open, const Facts &Found, Typing &Types);

} // namespace memspace::migrate

#endif // MEMSPACE_MIGRATE_FINDINGS_H
