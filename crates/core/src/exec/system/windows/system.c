/* A system() for which "pause" and "cls" print nothing, as on Linux. It builds as C and as C++. */
#include <process.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C"
#endif
int __wrap_system(const char *command) {
    if (!command || !_strnicmp(command, "pause", 5) || !_stricmp(command, "cls")) return 1;
    return (int)_spawnlp(_P_WAIT, "cmd", "cmd", "/c", command, NULL);
}
