"""The routes that write a scene out."""

from fastapi import APIRouter

router = APIRouter(tags=["export"])
