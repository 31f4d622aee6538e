"""Runs pcscd and plays the card in its virtual reader. Start it only in a network namespace of its own.

Each line on stdin is a UID to present, or empty to lift the card; "stop" and "start" work the daemon.
"chip" presents a card with contacts, which has no UID.
Each is answered with a line once it is done.
"""

import os
import select
import socket
import subprocess
import sys
import time

VPCD = ("127.0.0.1", 35963)
ATR = bytes.fromhex("3B8F8001804F0CA0000003060300030000000068")
CHIP, CHIP_ATR = b"chip", bytes.fromhex("3BF81300008131FE15597562696B657934D4")
GET_ATR, GET_UID = b"\x04", bytes.fromhex("FFCA0000")


def start_daemon():
    daemon = subprocess.Popen(["pcscd", "--foreground"], stdout=subprocess.DEVNULL)
    while not os.path.exists("/run/pcscd/pcscd.comm") and daemon.poll() is None:
        time.sleep(0.01)
    return daemon


def stop_daemon(daemon):
    daemon.kill()
    daemon.wait()
    for name in os.listdir("/run/pcscd"):
        os.unlink(f"/run/pcscd/{name}")


def connect():
    for _ in range(500):
        try:
            return socket.create_connection(VPCD)
        except ConnectionRefusedError:
            time.sleep(0.01)
    raise TimeoutError("vpcd does not listen")


def answer(card, uid):
    """Returns whether the reader is still there."""
    head = card.recv(2, socket.MSG_WAITALL)
    message = card.recv(int.from_bytes(head), socket.MSG_WAITALL) if head else b""
    if message == GET_ATR or len(message) > 1:
        if uid == CHIP:
            reply = CHIP_ATR if message == GET_ATR else b"\x6d\x00"
        elif message == GET_ATR:
            reply = ATR
        else:
            reply = uid + b"\x90\x00" if message.startswith(GET_UID) else b"\x6a\x81"
        card.sendall(len(reply).to_bytes(2) + reply)
    return bool(head)


def main():
    daemon, card, uid = start_daemon(), None, b""
    print("ready", flush=True)
    try:
        while True:
            if card in select.select([sys.stdin, *filter(None, [card])], [], [])[0]:
                card = card if answer(card, uid) else None
                continue
            if not (line := sys.stdin.readline()):
                return
            if card:
                card.close()
            if line == "stop\n":
                stop_daemon(daemon)
            elif line == "start\n":
                daemon = start_daemon()
            else:
                uid = CHIP if line == "chip\n" else bytes.fromhex(line)
            card = connect() if uid and daemon.poll() is None else None
            print("done", flush=True)
    finally:
        stop_daemon(daemon)


main()
