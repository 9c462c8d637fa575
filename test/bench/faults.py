"""The faults that seed_faults.py can plant, each as a rewrite of one line."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    check: str  # The one that must fire, without its prefix.
    pattern: str
    replacement: str
    # What the rest of the file must hold for this to be a fault; NAME is the pattern's group `p`.
    context: str = ""


def statement(call: str) -> str:
    """A line that starts with this call, perhaps inside a checking macro, up to its semicolon."""
    return rf"^\s*(?P<all>(?:\w+\s*\(\s*)?{call}[^;]*;)"


POINTER = r"(?P<p>\w+)"
CAST = r"(?:\(\s*void\s*\*\s*\*\s*\)\s*)?"
MALLOC = rf"cudaMalloc\s*\(\s*{CAST}&\s*{POINTER}\s*,"
FREE = rf"cudaFree\s*\(\s*(?=[A-Za-z_]){POINTER}\s*\)"
LAUNCHED = r">>>\s*\([^;]*\bNAME\b"
PINNED = r"(?:cudaMallocHost|cudaHostAlloc)\s*\([^,;]*&\s*NAME\b"
READ = r"volatile char seeded = *(const char *)\g<p>;"

FAULTS = {
    "device-to-free": Fault(
        "mismatched-free", r"^(\s*)cudaFree(\s*\(\s*[\w.>\[\]-]+\s*\);)", r"\1free\2"
    ),
    "device-to-freehost": Fault(
        "mismatched-free", r"\bcudaFree(\s*\(\s*[A-Za-z_])", r"cudaFreeHost\1"
    ),
    "pinned-to-cudafree": Fault("mismatched-free", r"\bcudaFreeHost(\s*\()", r"cudaFree\1"),
    "host-to-cudafree": Fault("mismatched-free", r"^(\s*)free(\s*\()", r"\1cudaFree\2"),
    "upload-reversed": Fault(
        "copy-direction", r"(\bcudaMemcpy\s*\(.*)HostToDevice", r"\1DeviceToHost"
    ),
    "download-reversed": Fault(
        "copy-direction", r"(\bcudaMemcpy\s*\(.*)DeviceToHost", r"\1HostToDevice"
    ),
    "freed-twice": Fault("double-free", r"^(\s*)(cudaFree\s*\(\s*\w+\s*\);)", r"\1{ \2 \2 }"),
    "host-memset": Fault("device-deref", r"^(\s*)cudaMemset(\s*\()", r"\1memset\2"),
    "host-read": Fault("device-deref", statement(MALLOC), rf"{{ \g<all> {READ} }}"),
    "pinned-for-device": Fault(
        "pinned-kernel-arg",
        rf"\bcudaMalloc(?P<rest>\s*\(\s*{CAST}&\s*{POINTER}\s*,)",
        r"cudaMallocHost\g<rest>",
        LAUNCHED,
    ),
    "pageable-for-device": Fault(
        "host-kernel-arg",
        rf"^\s*{MALLOC}(?P<size>[^;]*)\)\s*;",
        r"\g<p> = (decltype(\g<p>))malloc(\g<size>);",
        LAUNCHED,
    ),
    "interior-free": Fault("invalid-free", rf"\b{FREE}", r"cudaFree((char *)\g<p> + 1)"),
    "address-freed": Fault("invalid-free", rf"\b{FREE}", r"cudaFree(&\g<p>)"),
    "used-after-free": Fault(
        "use-after-free", statement(FREE), r"{ \g<all> cudaMemset(\g<p>, 0, 1); }"
    ),
    "allocated-twice": Fault("leak", statement(MALLOC), r"{ \g<all> \g<all> }"),
    "address-left-out": Fault(
        "unallocated-pointer", rf"\b{MALLOC}", r"cudaMalloc((void **)\g<p>,", LAUNCHED
    ),
    "count-for-bytes": Fault(
        "size-mismatch",
        rf"(?P<start>\b{MALLOC}[^;]*)sizeof\s*\(\s*(?:float|double|int)\s*\)",
        r"\g<start>1",
        r"cudaMemcpy\s*\([^;]*\bNAME\s*,[^;]*sizeof",
    ),
    "read-before-wait": Fault(
        "unsynchronized-access",
        statement(rf"cudaMemcpyAsync\s*\(\s*{POINTER}\s*,[^;]*DeviceToHost"),
        rf"{{ \g<all> {READ} }}",
        PINNED,
    ),
    "unregistered-for-freed": Fault(
        "invalid-mapping", r"\bcudaFreeHost(\s*\()", r"cudaHostUnregister\1"
    ),
    "freed-after-reset": Fault("wrong-context", statement(FREE), r"{ cudaDeviceReset(); \g<all> }"),
    "write-combined": Fault(
        "write-combined-read",
        statement(rf"cudaMallocHost\s*\(\s*{CAST}&\s*{POINTER}\s*,"),
        rf"{{ cudaHostAlloc((void **)&\g<p>, 64, cudaHostAllocWriteCombined); {READ} }}",
    ),
}
